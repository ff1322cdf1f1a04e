export const quotas = `
  create table quotas (
    id text primary key,
    position bigint not null,
    until timestamptz,
    "isGuess" boolean not null,
    guesses integer not null,
    "probeTurnId" text,
    warning jsonb
  );
`;
