import type { TableDefinitions } from '../../engine/projections/definitions.js';

export const checkpointTables = {
  checkpoints: {
    columns: {
      id: 'text primary key',
      position: 'bigint not null',
      workspaceId: 'text not null',
      sessionId: 'text not null',
      label: 'text not null',
      treeBefore: 'text',
      tree: 'text not null',
      time: 'timestamptz not null',
    },
    indexes: [`("workspaceId", position)`],
  },
  savedTrees: {
    columns: {
      id: 'text primary key',
      position: 'bigint not null',
      first: 'text',
      last: 'text',
      current: 'text',
      beforeTurn: 'text',
    },
    indexes: [],
  },
} satisfies Partial<TableDefinitions>;
