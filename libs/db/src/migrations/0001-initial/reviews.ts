export const reviews = `
  create table reviews (
    id text primary key,
    position bigint not null,
    "workspaceId" text not null,
    "forLoop" boolean not null,
    status text not null,
    verdict jsonb,
    "findingsAdded" boolean not null
  );
  create index on reviews ("workspaceId");
  create index on reviews ("workspaceId") where status = 'open';

  create table returns (
    id text primary key,
    position bigint not null,
    "workspaceId" text not null,
    kind text not null,
    "toSessionId" text not null,
    "toWorkspaceId" text not null,
    state text not null
  );
  create index on returns ("workspaceId");
  create index on returns ("toWorkspaceId", state);
  create index on returns ("toSessionId") where state = 'pending';
`;
