export const hosts = `
  create table heartbeats (host text primary key, "seenAt" timestamptz not null default now());

  create table "processMarkers" (
    marker text primary key,
    host text not null,
    "workspaceId" text,
    "sessionId" text,
    "tokenHash" text unique
  );

  create table hosts (
    id text primary key,
    position bigint not null,
    "homeId" text not null,
    epoch integer not null,
    "worktreesDir" text not null,
    agents jsonb not null,
    "defaultAgent" text not null,
    offers jsonb not null
  );
`;
