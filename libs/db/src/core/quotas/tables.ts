import type { TableDefinitions } from '../../engine/projections/definitions.js';

export const quotaTables = {
  quotas: {
    columns: {
      id: 'text primary key',
      position: 'bigint not null',
      until: 'timestamptz',
      isGuess: 'boolean not null',
      guesses: 'integer not null',
      probeTurnId: 'text',
      warning: 'jsonb',
    },
  },
} satisfies Partial<TableDefinitions>;
