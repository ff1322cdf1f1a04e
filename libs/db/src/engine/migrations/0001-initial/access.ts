export const access = `
  create table keys (
    hash text primary key,
    kind text not null,
    name text unique,
    role text not null default 'owner',
    "workspaceIds" text[],
    "createdAt" timestamptz not null default now()
  );
`;
