export const checkpoints = `
  create table checkpoints (
    id text primary key,
    position bigint not null,
    "workspaceId" text not null,
    "sessionId" text not null,
    label text not null,
    "treeBefore" text,
    tree text not null,
    time timestamptz not null
  );
  create index on checkpoints ("workspaceId", position);
`;
