export const checks = `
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
`;
