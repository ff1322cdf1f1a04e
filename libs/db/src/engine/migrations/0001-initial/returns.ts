export const returns = `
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
