export const activity = `
  create table spells (
    id text primary key,
    position bigint not null,
    "workspaceId" text not null,
    standing text,
    since timestamptz not null,
    until timestamptz,
    parts jsonb not null
  );
  create index on spells ("workspaceId");
  create index on spells (until) where standing is not null;

  create table news (
    id text primary key,
    position bigint not null,
    "workspaceId" text not null,
    time timestamptz not null,
    kind text not null,
    subject text not null,
    "sessionId" text,
    detail text,
    tokens double precision not null,
    "costUsd" double precision not null
  );
  create index on news ("workspaceId");
  create index on news (time);
`;
