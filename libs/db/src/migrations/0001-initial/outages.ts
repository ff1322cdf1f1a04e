export const outages = `
  create table quotas (
    id text primary key,
    position bigint not null,
    until timestamptz,
    "isGuess" boolean not null,
    guesses integer not null,
    "probeTurnId" text,
    warning jsonb
  );

  create table "autoResumes" (
    id text primary key,
    position bigint not null,
    "workspaceId" text not null,
    times jsonb not null,
    "gaveUpOn" text
  );
  create index on "autoResumes" ("workspaceId");
`;
