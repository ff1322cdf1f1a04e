import type { TableDefinitions } from '../../engine/projections/definitions.js';

export const instructionTables = {
  instructions: {
    columns: {
      id: 'text primary key',
      position: 'bigint not null',
      workspaceId: 'text not null',
      clientMessageId: 'text not null',
      once: 'boolean not null',
      content: 'text not null',
      state: 'text not null',
      turnId: 'text',
      createdAt: 'timestamptz not null',
    },
    indexes: [`("workspaceId", state)`, `("workspaceId", "clientMessageId")`],
  },
} satisfies Partial<TableDefinitions>;
