import type { TableDefinitions } from '../../engine/projections/definitions.js';

export const turnTables = {
  turns: {
    columns: {
      id: 'text primary key',
      position: 'bigint not null',
      workspaceId: 'text not null',
      sessionId: 'text not null',
      host: 'text not null',
      prompt: 'text not null',
      imageIds: 'jsonb not null',
      notice: 'text',
      attended: 'boolean not null',
      resumes: 'boolean not null',
      continues: 'text',
      origin: 'jsonb',
      unprompted: 'boolean not null',
      agent: 'text',
      stage: 'text not null',
      delayedBy: 'text',
      editing: 'boolean not null',
      prompted: 'boolean not null',
      calledTool: 'boolean not null',
      replyIds: 'jsonb not null',
      workedMs: 'bigint not null',
      workingSince: 'timestamptz',
      ending: 'jsonb',
    },
    indexes: [`("workspaceId")`, `(host) where stage = 'active'`],
  },
} satisfies Partial<TableDefinitions>;
