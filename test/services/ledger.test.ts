import { afterEach, beforeEach, expect, it, onTestFinished } from 'vitest';
import { Database, Ledger, readEvents } from '#db';
import { accept, startHost } from '#domain';
import { dropDatabase, freshDatabaseUrl, query } from '../support/database.js';
import { expectReplayToMatch } from '../support/lifecycle.js';
import { lossyPostgres } from '../support/lossy-postgres.js';

let url;
beforeEach(async () => {
  url = await freshDatabaseUrl();
  return () => dropDatabase(url);
});
afterEach(() => expectReplayToMatch(url));

async function openLedger(databaseUrl = url) {
  const database = await Database.open(databaseUrl);
  onTestFinished(() => database.destroy());
  return { ledger: new Ledger(database), log: () => readEvents(database, { after: 0, limit: 1000 }) };
}

/** Counts up by one, from what it reads. */
const raiseEpoch = (state) => startHost(state, { host: 'local', homeId: 'home', worktreesDir: '/' });

const submission = (id, hash = 'same') => ({
  id,
  hash,
  source: 'test',
  actor: 'owner',
  correlationid: id,
  request: { type: 'ResumeAllRequested', data: {} },
});

it('commits what arrives together in one transaction, each seeing the one before', async () => {
  const { ledger } = await openLedger();
  const answers = await Promise.all([1, 2, 3].map(() => ledger.observe('test', raiseEpoch)));
  expect(answers.map(({ result }) => result)).toEqual([1, 2, 3]);
  expect(await query(url, 'select distinct xmin::text from events')).toHaveLength(1);
});

it('fetches the rows of a whole batch together', async () => {
  const { ledger, log } = await openLedger();
  const raiseAll = (writer, hosts) =>
    Promise.all(
      Array.from({ length: hosts }, (_, index) =>
        writer.observe('test', (state) =>
          startHost(state, { host: `host-${index}`, homeId: 'home', worktreesDir: '/' }),
        ),
      ),
    );
  async function queriesToRaise(hosts) {
    const database = await Database.open(url);
    onTestFinished(() => database.destroy());
    let queries = 0;
    const counting = database.withPlugin({
      transformQuery: ({ node }) => node,
      transformResult: async ({ result }) => (queries++, result),
    });
    await raiseAll(new Ledger(counting), hosts);
    return queries;
  }
  await raiseAll(ledger, 50);

  const forFew = await queriesToRaise(3);
  expect(forFew).toBeGreaterThan(0);
  expect(await queriesToRaise(50)).toBe(forFew);
  const epochs = (await log()).filter(({ data }) => data.host === 'host-2').map(({ data }) => data.epoch);
  expect(epochs).toEqual([1, 2, 3]);
});

it('does not rehearse a request whose deliveries have failed', async () => {
  const { ledger } = await openLedger();
  let runs = 0;
  const [, parked] = await Promise.all([
    ledger.observe('test', raiseEpoch),
    ledger.decide({ ...submission('a'), failure: 'It ended its worker.' }, () => (runs++, accept([]))),
  ]);
  expect([parked.code, runs]).toEqual(['internal_error', 0]);
});

it('loses no update and leaves no gap when two services write by turns', async () => {
  const services = [await openLedger(), await openLedger()];
  await Promise.all(
    services.map(async ({ ledger }) => {
      for (let count = 0; count < 50; count++) await ledger.observe('test', raiseEpoch);
    }),
  );
  const counted = Array.from({ length: 100 }, (_, index) => [index + 1, index + 1]);
  expect((await services[0].log()).map(({ position, data }) => [position, data.epoch])).toEqual(counted);
});

it('answers a repeat in the same batch from the first receipt, and refuses other content', async () => {
  const { ledger } = await openLedger();
  const [first, repeat, other] = await Promise.all(
    [submission('a'), submission('a'), submission('a', 'other')].map((each) =>
      ledger.decide(each, raiseEpoch),
    ),
  );
  expect([first, repeat]).toEqual(Array(2).fill({ id: 'a', ok: true, result: 1, position: 2 }));
  expect(other.code).toBe('idempotency_conflict');
});

it('sets a request that throws aside, with none of its changes, and commits its batch', async () => {
  const { ledger, log } = await openLedger();
  const failsAfterAChange = (state) =>
    accept(raiseEpoch(state).outcomes, () => {
      throw new Error('This test expects this fault.');
    });
  const receipts = await Promise.all([
    ledger.decide(submission('a'), raiseEpoch),
    ledger.decide(submission('b'), failsAfterAChange),
    ledger.decide(submission('c'), raiseEpoch),
  ]);
  expect(receipts.map(({ result, code }) => result ?? code)).toEqual([1, 'internal_error', 2]);
  expect((await log()).filter(({ type }) => type === 'RequestRejected')).toHaveLength(1);
});

it('fails only the job whose row Postgres refuses', async () => {
  const { ledger } = await openLedger();
  const overflowing = () =>
    accept([{ type: 'HostStarted', data: { host: 'x', homeId: 'x', worktreesDir: '/', epoch: 2 ** 40 } }]);
  const answers = await Promise.allSettled(
    [raiseEpoch, overflowing, raiseEpoch].map((rule) => ledger.observe('test', rule)),
  );
  expect(answers.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
});

/** After two commits in a row, a ledger decides without waiting for the lock. */
async function openLoneLedger(databaseUrl = url) {
  const opened = await openLedger(databaseUrl);
  await opened.ledger.observe('test', raiseEpoch);
  await opened.ledger.observe('test', raiseEpoch);
  return opened;
}

it.each([
  ['under the lock', openLedger, 1],
  ['alone', openLoneLedger, 3],
])('applies an observation once when the answer to its commit %s is lost', async (_, open, count) => {
  const link = await lossyPostgres(url);
  const { ledger, log } = await open(link.url);

  link.answersToLose = 1;
  expect(await ledger.observe('test', raiseEpoch)).toEqual({ ok: true, result: count });
  expect(link.answersLost).toBe(1);
  expect(await log()).toHaveLength(count);
});

it.each([
  ['writes', raiseEpoch, 4],
  ['only reads', (state) => accept([], () => state.must('hosts', 'local').epoch), 3],
])('decides again when another has written since it was alone, and it %s', async (_, rule, result) => {
  const { ledger } = await openLoneLedger();
  await (await openLedger()).ledger.observe('test', raiseEpoch);
  expect(await ledger.observe('test', rule)).toEqual({ ok: true, result });
});

it('answers a repeat from its receipt while it is alone, and stores the rest of the batch once', async () => {
  const { ledger, log } = await openLoneLedger();
  const first = await ledger.decide(submission('a'), raiseEpoch);
  const [repeat, next] = await Promise.all(['a', 'b'].map((id) => ledger.decide(submission(id), raiseEpoch)));
  expect([repeat, next.result]).toEqual([first, 4]);
  expect(await log()).toHaveLength(6);
});

it('does not take another sender’s request with the same id for its own commit', async () => {
  const { ledger, log } = await openLoneLedger();
  const changesNothing = () => accept([]);
  await (await openLedger()).ledger.decide({ ...submission('1'), source: 'other' }, changesNothing);
  expect(await ledger.decide(submission('1'), changesNothing)).toMatchObject({ ok: true, position: 4 });
  expect((await log()).slice(2).map(({ source }) => source)).toEqual(['other', 'test']);
});
