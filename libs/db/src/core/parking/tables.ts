import type { TableDefinitions } from '../../engine/projections/definitions.js';

export const parkingTables = {
  parkedRequests: {
    columns: {
      id: 'text primary key',
      position: 'bigint not null',
      workspaceId: 'text',
      requestId: 'text not null',
      requestType: 'text',
      source: 'text not null',
      error: 'text not null',
      content: 'text not null',
      parkedAt: 'timestamptz not null',
    },
  },
} satisfies Partial<TableDefinitions>;
