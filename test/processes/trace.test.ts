import { beforeAll, describe, expect, it, vi } from 'vitest';
import type { TraceView } from '#events';
import { claim } from '../support/demo-agent.js';
import { sharedReprise } from '../support/lifecycle.js';
import type { Loop } from '../support/loop.js';

const reprise = sharedReprise();
let loop: Loop;

const json = async (...args: string[]) => JSON.parse((await reprise.cli([...args, '--json'])).stdout);
const typesOf = ({ event, causes }: TraceView) => [event, ...causes].map(({ type }) => type);

beforeAll(async () => {
  loop = await reprise.loop(
    { work: [[{ do: 'hang' }], [claim()]], finalization: [[claim()]] },
    { checks: [{ name: 'unit', command: 'true' }] },
  );
  await loop.addTask({ title: 'Work' });
  await loop.api.call('POST', loop.path, { headers: { 'idempotency-key': 'the-press' } });
  await vi.waitUntil(() => loop.journal.of('step').length > 0, { timeout: 60_000 });
  await reprise.crashAndRestart();
  await loop.until('completed');
}, 240_000);

describe('why', () => {
  it('traces a loop’s turn through a restart to the owner who enabled it, with the exact prompt', async () => {
    const [, { turnId }] = await loop.events('LoopTurnQueued');

    const trace = await json('why', turnId);

    expect(typesOf(trace)).toEqual([
      'TurnQueued',
      'LoopTurnEnded',
      'TurnEnded',
      'TurnQueued',
      'LoopEnabled',
      'LoopRequested',
    ]);
    expect(trace.causes[1].data).toMatchObject({ outcome: 'interrupted', cause: 'restart' });
    expect(trace).toMatchObject({
      actor: 'owner',
      prompt: loop.journal.of('prompt')[1].text,
      event: { correlationid: 'the-press' },
    });
    expect((await reprise.cli(['why', turnId])).stdout).toMatch(
      /goes back to owner[^]*LoopRequested[^]*restart[^]*was sent/,
    );
  });

  it('traces a done task through the agent’s claim', async () => {
    const [task] = await loop.tasks();

    const trace = await reprise.api.get(`/trace/${task.id}`);

    expect(typesOf(trace).slice(0, 4)).toEqual([
      'TaskCompleted',
      'TaskClaimed',
      'TaskMarkedDone',
      'TurnQueued',
    ]);
    expect(trace.actor).toBe('owner');
  });

  it('says so when nothing has that name', async () => {
    expect(await reprise.cli(['why', 'nothing'])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('No event, turn'),
    });
  });
});

describe('the past', () => {
  it('is shown as it was at any position, and at the end as it is', async () => {
    const { id, path } = loop.workspace;
    const [prompted] = await reprise.api.events({ workspaceId: id, type: 'TurnPrompted' });

    const { workspaces } = await json('replay', '--until', String(prompted.position));

    expect(workspaces).toMatchObject([
      {
        workspace: { id },
        loop: { state: 'active', iteration: 1 },
        sessions: [{ status: 'running' }],
        tasks: [{ status: 'pending' }, { status: 'pending' }],
      },
    ]);
    expect(await reprise.api.get(`${path}/history?at=${prompted.position}`)).toEqual(workspaces[0]);
    expect(await reprise.api.get(`${path}/history?at=1000000`)).toMatchObject({
      loop: await loop.view(),
      tasks: await loop.tasks(),
    });
    expect(await reprise.api.call('GET', `${path}/history?at=1`)).toMatchObject({ status: 404 });
  });

  it('is paged backwards without a gap', async () => {
    const filter = `/events?workspaceId=${loop.workspace.id}&limit=3`;
    const newest = await reprise.api.get(`${filter}&before=1000000`);
    const earlier = await reprise.api.get(`${filter}&before=${newest.next}`);

    expect([...earlier.items, ...newest.items]).toEqual(
      (await reprise.api.events({ workspaceId: loop.workspace.id })).slice(-6),
    );
  });
});

describe('reprise log', () => {
  it('prints what the filters select, and with --follow what comes later', async () => {
    const other = await reprise.loop();
    const follower = reprise.cli([
      'log',
      '--follow',
      '--type',
      'TaskCreated',
      '--workspace',
      other.workspace.id,
      '--json',
    ]);
    let printed = '';
    follower.stdout.on('data', (chunk) => (printed += chunk));
    for (const title of ['First', 'Second']) {
      await other.addTask({ title });
      await expect.poll(() => printed).toContain(title);
    }
    follower.kill('SIGINT');

    expect(await follower).toMatchObject({ exitCode: 0 });
    expect(
      printed
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toEqual(await reprise.api.events({ workspaceId: other.workspace.id, type: 'TaskCreated' }));
    expect(await reprise.cli(['log', '--type', 'TaskMade'])).toMatchObject({ exitCode: 2 });
  });
});

it('puts the correlation id in the services’ JSON logs', () => {
  const lines = reprise.output
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .map((line) => JSON.parse(line));

  expect(
    lines.filter(({ correlationid }) => correlationid === 'the-press').map(({ message }) => message),
  ).toEqual(expect.arrayContaining(['LoopRequested', 'TurnEnded', 'LoopCompleted']));
});
