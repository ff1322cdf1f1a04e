import type { TableDefinitions } from '../../engine/projections/definitions.js';

export const hostTables = {
  hosts: {
    columns: {
      id: 'text primary key',
      position: 'bigint not null',
      homeId: 'text not null',
      epoch: 'integer not null',
      worktreesDir: 'text not null',
      agents: 'jsonb not null',
      defaultAgent: 'text not null',
      space: 'text not null',
      offers: 'jsonb not null',
    },
  },
} satisfies Partial<TableDefinitions>;
