import type { TableDefinitions } from '../../engine/projections/definitions.js';

export const scheduleTables = {
  schedules: {
    columns: {
      id: 'text primary key',
      position: 'bigint not null',
      workspaceId: 'text not null',
      prompt: 'text not null',
      cron: 'jsonb',
      dueAt: 'timestamptz',
      armedAt: 'timestamptz not null',
      setBySessionId: 'text',
      deliveryId: 'text',
      lastFiredAt: 'timestamptz',
    },
    indexes: [`("workspaceId", position)`, `("dueAt")`, `("armedAt")`],
  },
  agentFirings: {
    columns: {
      id: 'text primary key',
      position: 'bigint not null',
      count: 'integer not null',
    },
  },
} satisfies Partial<TableDefinitions>;
