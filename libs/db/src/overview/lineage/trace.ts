import { sql } from 'kysely';
import type { State } from '#domain';
import { isOutcome, maySee, TRANSCRIPT_TYPES, type Grant, type StoredEvent, type TraceView } from '#events';
import { eventOf, readEvents } from '../../engine/log/read.js';
import type { Schema, Sql } from '../../engine/postgres/schema.js';
import type { Snapshot } from '../../engine/projections/snapshot.js';

const MAX_EFFECTS = 100;

/** A session stands for its running or last turn, and a done task for its completion. */
function positionOf(state: State, what: string): number | undefined {
  if (/^\d{1,15}$/.test(what)) return Number(what);
  const session = state.get('sessions', what);
  const task = state.get('tasks', what);
  const turn = state.get('turns', (session?.activeTurn ?? session?.lastTurn)?.id ?? what);
  return task?.status === 'done'
    ? task.doneAt
    : (task ?? (turn && state.must('causes', turn.id)) ?? session)?.position;
}

/** The event at a position, then its cause, and so on. */
async function chainFrom(db: Sql, position: number): Promise<StoredEvent[]> {
  const { rows } = await sql<Schema['events']>`
    with recursive chain as (
      select * from events where position = ${position}
      union all
      select events.* from events join chain on events.position = chain.causationposition
    )
    select * from chain order by position desc`.execute(db);
  return rows.map(eventOf);
}

const effectsOf = (db: Sql, position: number) =>
  db
    .selectFrom('events')
    .selectAll()
    .where('causationposition', '=', position)
    .where('type', 'not in', TRANSCRIPT_TYPES)
    .orderBy('position');

async function promptOf(snapshot: Snapshot, turnId: string): Promise<string | null> {
  const { db } = snapshot;
  const [turn, cause] = await snapshot.view(
    (state) => [state.must('turns', turnId), state.must('causes', turnId)] as const,
  );
  const row = await effectsOf(db, cause.position).where('type', '=', 'TurnPrompted').executeTakeFirst();
  const prompted = row && eventOf(row);
  if (prompted?.type !== 'TurnPrompted') return null;
  // A new conversation is recorded in one step with its first prompt.
  const [before] = await readEvents(db, { after: prompted.position - 2, limit: 1 });
  const isOpening = before?.type === 'ConversationOpened' && before.data.sessionId === turn.sessionId;
  const parts = [isOpening ? before.data.history : null, prompted.data.framing, turn.prompt];
  return parts.filter((text) => text !== null).join('\n\n');
}

/** `what` is a position, or the id of a turn, session or task. */
export async function trace(snapshot: Snapshot, what: string, grant: Grant): Promise<TraceView | undefined> {
  const position = await snapshot.view((state) => positionOf(state, what));
  if (position === undefined) return undefined;
  const isShown = ({ subject }: StoredEvent) => maySee(grant, subject);
  const chain = (await chainFrom(snapshot.db, position)).filter(isShown);
  const [event, ...causes] = chain;
  if (event?.position !== position) return undefined;

  const effects = await effectsOf(snapshot.db, position).limit(MAX_EFFECTS).execute();
  const turnId = chain
    .filter(isOutcome)
    .find((link) => link.type === 'TurnQueued' || link.type === 'MessageEdited')?.data.turnId;
  return {
    event,
    causes,
    effects: effects.map(eventOf).filter(isShown),
    actor: (causes.at(-1) ?? event).actor,
    prompt: turnId === undefined ? null : await promptOf(snapshot, turnId),
  };
}
