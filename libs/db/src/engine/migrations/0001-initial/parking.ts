export const parking = `
  create table "parkedRequests" (
    id text primary key,
    position bigint not null,
    "workspaceId" text,
    "requestId" text not null,
    "requestType" text,
    source text not null,
    error text not null,
    content text not null,
    "parkedAt" timestamptz not null
  );
`;
