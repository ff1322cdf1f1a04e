export const approvals = `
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
`;
