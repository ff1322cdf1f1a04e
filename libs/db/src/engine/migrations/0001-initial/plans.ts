export const plans = `
  create table plans (
    id text primary key,
    position bigint not null,
    "workspaceId" text not null,
    "sessionId" text not null,
    "turnId" text not null,
    goal text not null,
    stages jsonb not null,
    status text not null,
    "lastGate" text not null,
    "runsAll" boolean not null,
    "currentStage" integer not null,
    "reportedAt" bigint not null
  );
  create index on plans ("workspaceId");
  create index on plans (status, "workspaceId") where status in ('awaiting', 'running');

  create table gates (
    id text primary key,
    position bigint not null,
    "workspaceId" text not null,
    "sessionId" text not null,
    "planId" text not null,
    "spentOn" jsonb
  );
  create index on gates ("workspaceId");
`;
