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
`;
