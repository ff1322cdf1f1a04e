import { randomUUID } from 'node:crypto';
import type pg from 'pg';
import type { Recording } from './record.js';

const UUID = /([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})/;
const COPIES_PER_INSERT = 10;

/** Makes copies of a text, each with new ids in place of those that are not to be kept. */
function copierOf(text: string, kept: Set<string>): () => string {
  const parts = text.split(UUID);
  const replaced = [...new Set(parts.filter((part) => UUID.test(part) && !kept.has(part)))];
  return () => {
    const ids = new Map(replaced.map((id) => [id, randomUUID()]));
    return parts.map((part, index) => (index % 2 === 1 && ids.get(part)) || part).join('');
  };
}

/** A copy is an hour later than the one before it. `$1` is the copies; `$2` and `$3` bound the recording. */
const APPEND = `
  with copies as (
    select copy, position - $3::int + ($3 - $2::int) * ordinal as shift
    from "logHead", jsonb_array_elements($1) with ordinality as given (copy, ordinal)
  ), stored as (
    insert into events
    select position + shift, id, source, type, dataversion, subject, time + shift / ($3 - $2) * interval '1 hour',
      actor, causationid, causationposition + case when causationposition > $2 then shift else 0 end, correlationid, data
    from copies, jsonb_populate_recordset(null::events, copy->'events')
    returning position
  ), answered as (
    insert into receipts
    select id, source, actor, hash, receipt || jsonb_build_object('position', (receipt->'position')::bigint + shift)
    from copies, jsonb_populate_recordset(null::receipts, copy->'receipts')
  ), relayed as (
    update cursors set position = (select max(position) from stored)
  )
  update "logHead" set position = (select max(position) from stored)`;

/**
 * Repeats the recorded work straight into the log of a stopped Reprise, whose projections then need a
 * rebuild. Answers with a function that lengthens the log to at least so many events.
 */
export async function openLongLog(postgres: pg.Client, { after, end }: Recording) {
  const textOf = async (query: string, values: number[]) =>
    JSON.stringify((await postgres.query(query, values)).rows[0]);
  await postgres.query(`update events set time = time - interval '1 year'`);
  const earlier = await textOf('select json_agg(events) from events where position <= $1', [after]);
  const recorded = await textOf(
    `select (select json_agg(events order by position) from events where position > $1) as events,
      (select json_agg(receipts) from receipts where (receipt->'position')::int > $1) as receipts`,
    [after],
  );
  const copy = copierOf(recorded, new Set(earlier.split(UUID)));
  let position = end;

  return async (events: number): Promise<number> => {
    while (position < events) {
      const length = Math.min(COPIES_PER_INSERT, Math.ceil((events - position) / (end - after)));
      await postgres.query(APPEND, [`[${Array.from({ length }, copy).join()}]`, after, end]);
      position += length * (end - after);
    }
    return position;
  };
}
