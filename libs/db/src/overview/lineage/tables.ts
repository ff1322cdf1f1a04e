import type { TableDefinitions } from '../../engine/projections/definitions.js';

export const lineageTables = {
  causes: {
    columns: {
      id: 'text primary key',
      position: 'bigint not null',
      workspaceId: 'text not null',
      eventId: 'text not null',
      correlationid: 'text not null',
    },
    indexes: [`("workspaceId")`],
  },
} satisfies Partial<TableDefinitions>;
