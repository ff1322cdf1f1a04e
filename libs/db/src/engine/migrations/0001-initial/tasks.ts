export const tasks = `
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
`;
