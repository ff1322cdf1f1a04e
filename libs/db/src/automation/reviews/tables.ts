import type { TableDefinitions } from '../../engine/projections/definitions.js';

export const reviewTables = {
  reviews: {
    columns: {
      id: 'text primary key',
      position: 'bigint not null',
      workspaceId: 'text not null',
      forLoop: 'boolean not null',
      status: 'text not null',
      verdict: 'jsonb',
      findingsAdded: 'boolean not null',
    },
    indexes: [`("workspaceId")`, `("workspaceId") where status = 'open'`],
  },
} satisfies Partial<TableDefinitions>;
