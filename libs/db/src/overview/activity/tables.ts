import type { TableDefinitions } from '../../engine/projections/definitions.js';

export const activityTables = {
  periods: {
    columns: {
      id: 'text primary key',
      position: 'bigint not null',
      workspaceId: 'text not null',
      standing: 'text',
      since: 'timestamptz not null',
      until: 'timestamptz',
      parts: 'jsonb not null',
    },
    indexes: [`("workspaceId")`, `(until) where standing is not null`],
  },
  news: {
    columns: {
      id: 'text primary key',
      position: 'bigint not null',
      workspaceId: 'text not null',
      time: 'timestamptz not null',
      kind: 'text not null',
      subject: 'text not null',
      sessionId: 'text',
      detail: 'text',
      tokens: 'double precision not null',
      costUsd: 'double precision not null',
    },
    indexes: [`("workspaceId")`, `(time)`],
  },
} satisfies Partial<TableDefinitions>;
