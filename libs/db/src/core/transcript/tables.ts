import type { TableDefinitions } from '../../engine/projections/definitions.js';
import { searchFunctions, TEXT_TERMS, TOOL_TERMS } from './search-terms.js';

export const transcriptTables = {
  entries: {
    columns: {
      id: 'text primary key',
      position: 'bigint not null',
      changed: 'bigint not null',
      workspaceId: 'text not null',
      sessionId: 'text not null',
      turnId: 'text',
      role: 'text not null',
      text: 'text not null',
      origin: 'jsonb',
      tool: 'jsonb',
      imageIds: 'jsonb not null',
      open: 'boolean not null',
      time: 'timestamptz not null',
    },
    indexes: [
      `("sessionId", position)`,
      `("sessionId", changed)`,
      `("turnId") where open`,
      `("workspaceId")`,
      `using gin (${TEXT_TERMS}) where not open`,
      `using gin (${TOOL_TERMS}) where not open and tool is not null`,
    ],
    functions: searchFunctions,
  },
} satisfies Partial<TableDefinitions>;
