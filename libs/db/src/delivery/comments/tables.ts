import type { TableDefinitions } from '../../engine/projections/definitions.js';

export const commentTables = {
  comments: {
    columns: {
      id: 'text primary key',
      position: 'bigint not null',
      workspaceId: 'text not null',
      path: 'text not null',
      side: 'text not null',
      line: 'integer not null',
      quote: 'text not null',
      text: 'text not null',
      turnId: 'text',
      createdAt: 'timestamptz not null',
    },
    indexes: [`("workspaceId", position)`],
  },
} satisfies Partial<TableDefinitions>;
