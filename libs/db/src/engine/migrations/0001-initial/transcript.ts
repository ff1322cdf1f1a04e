/** `translate` says the same, and takes seven times as long. */
const spacedOut = ['/', '.', '<', '>', '_', ':', '@', '-'].reduce(
  (text, mark) => `replace(${text}, '${mark}', ' ')`,
  '$1',
);

export const transcript = `
  create table entries (
    id text primary key,
    position bigint not null,
    changed bigint not null,
    "workspaceId" text not null,
    "sessionId" text not null,
    "turnId" text,
    role text not null,
    text text not null,
    origin jsonb,
    tool jsonb,
    "imageIds" jsonb not null,
    open boolean not null,
    time timestamptz not null
  );
  create index on entries ("sessionId", position);
  create index on entries ("sessionId", changed);
  create index on entries ("turnId") where open;
  create index on entries ("workspaceId");

  -- Postgres would take a path or a dotted name for one word, and drop what looks like a tag.
  create function words(text) returns text language sql immutable as $$ select ${spacedOut} $$;
  create index on entries using gin (to_tsvector('english', words(text))) where not open;
`;
