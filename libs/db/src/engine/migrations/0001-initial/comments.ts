export const comments = `
  create table comments (
    id text primary key,
    position bigint not null,
    "workspaceId" text not null,
    path text not null,
    side text not null,
    line integer not null,
    quote text not null,
    text text not null,
    "turnId" text,
    "createdAt" timestamptz not null
  );
  create index on comments ("workspaceId", position);
`;
