import type { TableDefinitions } from '../../engine/projections/definitions.js';

export const composerTables = {
  commands: {
    columns: {
      id: 'text primary key',
      position: 'bigint not null',
      workspaceId: 'text not null',
      commands: 'jsonb not null',
    },
    indexes: [`("workspaceId")`],
  },
} satisfies Partial<TableDefinitions>;
