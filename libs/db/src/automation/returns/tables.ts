import type { TableDefinitions } from '../../engine/projections/definitions.js';

export const returnTables = {
  returns: {
    columns: {
      id: 'text primary key',
      position: 'bigint not null',
      workspaceId: 'text not null',
      kind: 'text not null',
      toSessionId: 'text not null',
      toWorkspaceId: 'text not null',
      state: 'text not null',
    },
    indexes: [`("workspaceId")`, `("toWorkspaceId", state)`, `("toSessionId") where state = 'pending'`],
  },
} satisfies Partial<TableDefinitions>;
