import type { TableDefinitions } from '../../engine/projections/definitions.js';

export const approvalTables = {
  approvals: {
    columns: {
      id: 'text primary key',
      position: 'bigint not null',
      workspaceId: 'text not null',
      sessionId: 'text not null',
      turnId: 'text not null',
      action: 'jsonb not null',
      decision: 'text',
    },
    indexes: [`("workspaceId")`],
  },
} satisfies Partial<TableDefinitions>;
