import type { TableDefinitions } from '../../engine/projections/definitions.js';

export const gitTables = {
  operations: {
    columns: {
      id: 'text primary key',
      position: 'bigint not null',
      workspaceId: 'text not null',
      host: 'text not null',
      action: 'jsonb not null',
      dirs: 'jsonb not null',
      status: 'text not null',
      secured: 'jsonb',
      move: 'jsonb',
      detail: 'text',
      code: 'text',
      files: 'jsonb not null',
      createdAt: 'timestamptz not null',
    },
    indexes: [`("workspaceId")`, `(status) where status in ('queued', 'running')`],
  },
} satisfies Partial<TableDefinitions>;
