export const workspaces = `
  create table workspaces (
    id text primary key,
    position bigint not null unique,
    name text not null,
    host text not null,
    path text not null,
    dir text not null,
    isolation text not null,
    branch text,
    "baseBranch" text,
    "baseCommit" text,
    settings jsonb not null,
    recipe jsonb not null,
    preparation text not null,
    "preparationAttempt" integer not null,
    "hasWorktree" boolean not null,
    failure jsonb,
    warnings jsonb not null,
    archived boolean not null,
    purged boolean not null,
    saved jsonb,
    "lastOperationId" text,
    "lastRewind" jsonb,
    "pullRequest" jsonb,
    grants jsonb not null,
    survivors jsonb not null,
    "hasSurvivors" boolean not null,
    "mayBeGuest" boolean not null,
    "currentSessionId" text,
    "authorSessionId" text,
    "rootSessionId" text,
    "sessionCount" integer not null,
    usage jsonb not null,
    "createdAt" timestamptz not null
  );
  create index on workspaces (host, preparation);
  create index on workspaces using hash (dir) where not archived;
  create index on workspaces (host) where "hasSurvivors";
  create index on workspaces (host) where "mayBeGuest";
  create index on workspaces using hash (path);
  create index on workspaces (position) where not archived;
  create index on workspaces (branch) where branch is not null;
  create index on workspaces using gin (to_tsvector('simple', regexp_replace(name, '[[:punct:]]', ' ', 'g')));
`;
