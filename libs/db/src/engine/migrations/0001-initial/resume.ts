export const resume = `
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

  create table "autoResumes" (
    id text primary key,
    position bigint not null,
    "workspaceId" text not null,
    times jsonb not null,
    "gaveUpOn" text
  );
  create index on "autoResumes" ("workspaceId");
`;
