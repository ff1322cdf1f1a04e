import type { TableDefinitions } from '../../engine/projections/definitions.js';

export const checkTables = {
  verifiers: {
    columns: {
      id: 'text primary key',
      position: 'bigint not null',
      host: 'text not null',
      changedTests: 'jsonb not null',
      due: 'boolean not null',
      baselineDue: 'boolean not null',
      runningId: 'text',
      baseline: 'jsonb',
      passed: 'jsonb not null',
    },
    indexes: [`(host) where due`],
  },
  checkRuns: {
    columns: {
      id: 'text primary key',
      position: 'bigint not null',
      workspaceId: 'text not null',
      baseline: 'boolean not null',
      status: 'text not null',
      results: 'jsonb not null',
      tree: 'text',
      treeAfter: 'text',
      tip: 'text',
      protectedChanges: 'jsonb',
      startedAt: 'timestamptz not null',
    },
    indexes: [`("workspaceId", position)`],
  },
} satisfies Partial<TableDefinitions>;
