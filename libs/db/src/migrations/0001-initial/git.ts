export const git = `
  create table operations (
    id text primary key,
    position bigint not null,
    "workspaceId" text not null,
    host text not null,
    action jsonb not null,
    dirs jsonb not null,
    status text not null,
    attempt integer not null,
    secured jsonb,
    detail text,
    code text,
    files jsonb not null,
    "createdAt" timestamptz not null
  );
  create index on operations ("workspaceId");
  create index on operations (status) where status in ('queued', 'running');

  create table checkpoints (
    id text primary key,
    position bigint not null,
    "workspaceId" text not null,
    "sessionId" text not null,
    label text not null,
    "treeBefore" text,
    tree text not null,
    time timestamptz not null
  );
  create index on checkpoints ("workspaceId", position);

  create table comments (
    id text primary key,
    position bigint not null,
    "workspaceId" text not null,
    path text not null,
    side text not null,
    line integer not null,
    quote text not null,
    text text not null,
    "turnId" text,
    "createdAt" timestamptz not null
  );
  create index on comments ("workspaceId", position);
`;
