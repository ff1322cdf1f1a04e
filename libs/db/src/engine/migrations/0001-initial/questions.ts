export const questions = `
  create table questions (
    id text primary key,
    position bigint not null,
    "workspaceId" text not null,
    "sessionId" text not null,
    "taskId" text,
    "inLoop" boolean not null,
    question text not null,
    options jsonb not null,
    state text not null,
    answer text,
    "createdAt" timestamptz not null
  );
  create index on questions ("workspaceId", state);
`;
