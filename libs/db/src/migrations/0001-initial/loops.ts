export const loops = `
  create table verifiers (
    id text primary key,
    position bigint not null,
    host text not null,
    "firstTree" text,
    "lastSavedTree" text,
    tree text,
    "changedTests" jsonb not null,
    due boolean not null,
    "baselineDue" boolean not null,
    "runningId" text,
    baseline jsonb,
    passed jsonb not null
  );
  create index on verifiers (host) where due;

  create table "checkRuns" (
    id text primary key,
    position bigint not null,
    "workspaceId" text not null,
    baseline boolean not null,
    status text not null,
    results jsonb not null,
    tree text,
    "treeAfter" text,
    tip text,
    "protectedChanges" jsonb,
    "startedAt" timestamptz not null
  );
  create index on "checkRuns" ("workspaceId", position);
  create index on "checkRuns" (status) where status = 'running';

  create table "taskLists" (
    id text primary key,
    position bigint not null,
    total integer not null,
    done integer not null,
    "finalizationId" text
  );

  create table tasks (
    id text primary key,
    position bigint not null,
    "workspaceId" text not null,
    title text not null,
    description text not null,
    key text,
    status text not null,
    role text not null,
    "isAcceptanceCriterion" boolean not null,
    "sortOrder" integer not null,
    "writtenByAgent" boolean not null,
    milestone integer not null,
    "doneAt" bigint not null,
    verification jsonb,
    claim jsonb,
    evidence text,
    failure text,
    "checkRunId" text,
    tree text,
    "createdAt" timestamptz not null
  );
  create index on tasks ("workspaceId", "sortOrder");
  create index on tasks ("workspaceId", key) where key is not null;
  create index on tasks ("workspaceId") where status = 'verifying';
  create index on workspaces (branch) where branch is not null;

  create table loops (
    id text primary key,
    position bigint not null,
    enabled boolean not null,
    goal text,
    "brainstormModel" text,
    limits jsonb not null,
    phase text not null,
    block jsonb,
    "stopReason" text,
    summary jsonb,
    turn jsonb,
    iteration integer not null,
    repeats boolean not null,
    stalls integer not null,
    setback jsonb,
    spend jsonb not null,
    "resumedAt" timestamptz,
    fallback jsonb,
    "finalReview" jsonb,
    "reviewId" text,
    rejections integer not null
  );
  create index on loops (position) where enabled;

  create table instructions (
    id text primary key,
    position bigint not null,
    "workspaceId" text not null,
    "clientMessageId" text not null,
    once boolean not null,
    content text not null,
    state text not null,
    "turnId" text,
    "createdAt" timestamptz not null
  );
  create index on instructions ("workspaceId", state);
  create index on instructions ("workspaceId", "clientMessageId");

  create table questions (
    id text primary key,
    position bigint not null,
    "workspaceId" text not null,
    "sessionId" text not null,
    "taskId" text,
    "inLoop" boolean not null,
    question text not null,
    options jsonb not null,
    state text not null,
    answer text,
    "createdAt" timestamptz not null
  );
  create index on questions ("workspaceId", state);
`;
