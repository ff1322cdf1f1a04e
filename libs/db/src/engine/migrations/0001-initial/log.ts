export const log = `
  create table "logHead" (position bigint not null, generation integer not null);
  insert into "logHead" values (0, 0);

  create table events (
    position bigint primary key,
    id text not null,
    source text not null,
    type text not null,
    dataversion integer not null,
    subject text not null,
    time timestamptz not null,
    actor text not null,
    causationid text,
    causationposition bigint,
    correlationid text not null,
    data jsonb
  );
  create index on events (subject, position);
  create index on events (type, position);
  create index on events (causationposition) where causationposition is not null;

  create table receipts (
    id text not null,
    source text not null,
    actor text not null,
    hash text not null,
    receipt jsonb not null,
    primary key (id, source, actor)
  );

  create table cursors (
    name text primary key,
    position bigint not null,
    failures integer not null default 0,
    "retryAt" timestamptz
  );
  insert into cursors values ('relay', 0);
`;
