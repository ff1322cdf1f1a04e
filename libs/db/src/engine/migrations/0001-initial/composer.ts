export const composer = `
  create table commands (
    id text primary key,
    position bigint not null,
    "workspaceId" text not null,
    commands jsonb not null
  );
  create index on commands ("workspaceId");

  create table uploads (id text primary key, "workspaceId" text not null, type text not null, bytes bytea not null);
  create index on uploads ("workspaceId");
`;
