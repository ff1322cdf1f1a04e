/** `translate` says the same, and takes seven times as long. */
const spacedOut = ['/', '.', '<', '>', '_', ':', '@', '-'].reduce(
  (text, mark) => `replace(${text}, '${mark}', ' ')`,
  '$1',
);

export const sessions = `
  create table hosts (
    id text primary key,
    position bigint not null,
    "homeId" text not null,
    epoch integer not null,
    "worktreesDir" text not null,
    agents jsonb not null,
    "defaultAgent" text not null,
    offers jsonb not null
  );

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
  create index on workspaces using hash (path);
  create index on workspaces (position) where not archived;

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

  create table turns (
    id text primary key,
    position bigint not null,
    "workspaceId" text not null,
    "sessionId" text not null,
    host text not null,
    prompt text not null,
    "imageIds" jsonb not null,
    notice text,
    attended boolean not null,
    resumes boolean not null,
    continues text,
    origin jsonb,
    agent text,
    stage text not null,
    "delayedBy" text,
    prompted boolean not null,
    "calledTool" boolean not null,
    "replyIds" jsonb not null,
    "workedMs" bigint not null,
    "workingSince" timestamptz,
    ending jsonb
  );
  create index on turns ("workspaceId");
  create index on turns (host) where stage = 'active';

  create table approvals (
    id text primary key,
    position bigint not null,
    "workspaceId" text not null,
    "sessionId" text not null,
    "turnId" text not null,
    action jsonb not null,
    decision text
  );
  create index on approvals ("workspaceId");

  create table entries (
    id text primary key,
    position bigint not null,
    changed bigint not null,
    "workspaceId" text not null,
    "sessionId" text not null,
    "turnId" text,
    role text not null,
    text text not null,
    origin jsonb,
    tool jsonb,
    "imageIds" jsonb not null,
    open boolean not null,
    time timestamptz not null
  );
  create index on entries ("sessionId", position);
  create index on entries ("sessionId", changed);
  create index on entries ("turnId") where open;
  create index on entries ("workspaceId");

  -- Postgres would take a path or a dotted name for one word, and drop what looks like a tag.
  create function words(text) returns text language sql immutable as $$ select ${spacedOut} $$;
  create index on entries using gin (to_tsvector('english', words(text))) where not open;

  create table "resumeRuns" (
    id text primary key,
    position bigint not null unique,
    status text not null,
    candidates jsonb not null,
    cancelled boolean not null,
    "startedAt" timestamptz not null,
    "finishedAt" timestamptz
  );
  create index on "resumeRuns" (status) where status = 'running';
`;
