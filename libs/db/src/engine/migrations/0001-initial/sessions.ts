export const sessions = `
  create table sessions (
    id text primary key,
    position bigint not null unique,
    "workspaceId" text not null,
    host text not null,
    kind text not null,
    mode text not null,
    title text,
    settings jsonb not null,
    conversation jsonb,
    status text not null,
    queue jsonb not null,
    held boolean not null,
    reserved boolean not null,
    "keepsAgent" boolean not null,
    offer jsonb,
    "planId" text,
    "parentSessionId" text,
    "rootSessionId" text,
    "activeTurn" jsonb,
    "approvalIds" jsonb not null,
    "lastTurn" jsonb,
    cut boolean not null,
    "wasIteration" boolean not null,
    "failedStarts" integer not null,
    setbacks integer not null,
    usage jsonb not null,
    "createdAt" timestamptz not null,
    "activeAt" timestamptz not null
  );
  create index on sessions ("workspaceId", position);
  create index on sessions ("parentSessionId", position) where "parentSessionId" is not null;
  create index on sessions (status, host) where status <> 'idle';
  create index on sessions ("activeAt") where title is null;
  create index on sessions using gin (to_tsvector('simple', regexp_replace(title, '[[:punct:]]', ' ', 'g')));
`;
