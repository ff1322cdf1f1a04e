export const schedules = `
  create table schedules (
    id text primary key,
    position bigint not null,
    "workspaceId" text not null,
    prompt text not null,
    cron jsonb,
    "dueAt" timestamptz,
    "setBySessionId" text,
    "deliveryId" text,
    "lastFiredAt" timestamptz
  );
  create index on schedules ("workspaceId", position);
  create index on schedules ("dueAt");
`;
