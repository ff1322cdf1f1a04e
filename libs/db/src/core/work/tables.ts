import type { TableDefinitions } from '../../engine/projections/definitions.js';

export const workTables = {
  work: {
    columns: {
      id: 'text primary key',
      position: 'bigint not null',
      workspaceId: 'text not null',
      host: 'text not null',
      kind: 'text not null',
      dirs: 'jsonb not null',
      description: 'text not null',
      abandoned: 'boolean not null',
    },
    indexes: [`(host)`, `("workspaceId")`],
  },
} satisfies Partial<TableDefinitions>;
