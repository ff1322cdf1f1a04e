import type { TableDefinitions } from '../../engine/projections/definitions.js';

export const resumeTables = {
  resumeRuns: {
    columns: {
      id: 'text primary key',
      position: 'bigint not null unique',
      status: 'text not null',
      candidates: 'jsonb not null',
      cancelled: 'boolean not null',
      startedAt: 'timestamptz not null',
      finishedAt: 'timestamptz',
    },
    indexes: [`(status) where status = 'running'`],
  },
  autoResumes: {
    columns: {
      id: 'text primary key',
      position: 'bigint not null',
      workspaceId: 'text not null',
      times: 'jsonb not null',
      gaveUpOn: 'text',
    },
    indexes: [`("workspaceId")`],
  },
} satisfies Partial<TableDefinitions>;
