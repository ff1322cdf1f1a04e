export const lineage = `
  create table causes (
    id text primary key,
    position bigint not null,
    "workspaceId" text not null,
    "eventId" text not null,
    correlationid text not null
  );
  create index on causes ("workspaceId");
`;
