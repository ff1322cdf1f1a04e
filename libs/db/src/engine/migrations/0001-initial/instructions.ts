export const instructions = `
  create table instructions (
    id text primary key,
    position bigint not null,
    "workspaceId" text not null,
    "clientMessageId" text not null,
    once boolean not null,
    content text not null,
    state text not null,
    "turnId" text,
    "createdAt" timestamptz not null
  );
  create index on instructions ("workspaceId", state);
  create index on instructions ("workspaceId", "clientMessageId");
`;
