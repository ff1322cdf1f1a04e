import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, expect, it } from 'vitest';
import { claim, script } from '../support/demo-agent.js';
import { Fleet, HOSTS, type HostName } from '../support/fleet.js';
import { expectReplayToMatch, printOutputOnFailure } from '../support/lifecycle.js';
import { keepAddingTasks, postUntilAnswered } from '../support/persistent-clients.js';
import { isRunning } from '../support/processes.js';
import { NODES } from '../support/servers/nats-cluster.js';
import { openSocket } from '../support/socket.js';
import { EVENTS, openStreams, REQUESTS } from '../support/streams.js';
import { until } from '../support/until.js';
import type { Workspace } from '../support/workspace.js';

const fleet = new Fleet();

beforeAll(async () => {
  await fleet.prepare();
  // One node of three can elect nobody, so every service meets a cluster with no leader.
  await fleet.cluster.start(['n1']);
  await fleet.startServices(/Waiting for JetStream/);
  await fleet.cluster.start();
  await fleet.startServices();
}, 240_000);
beforeEach(async () => {
  printOutputOnFailure(fleet);
  await fleet.cluster.start();
  await fleet.startServices();
});
afterEach(() => expectReplayToMatch(fleet.postgres.url));
afterAll(() => fleet.remove());

const gateways = () => HOSTS.map((host) => fleet.gatewayOf(host).api);
const noteMachine = { do: 'run', command: 'echo $MACHINE >> machine.txt' } as const;
const waitFor = (path: string) => ({ do: 'wait', path }) as const;

async function workspaceOn(host: HostName, place = {}): Promise<Workspace> {
  const workspace = await fleet.workspace({ host, settings: { permissionMode: 'auto' }, ...place });
  await workspace.until('ready');
  return workspace;
}

/** A socket on this host's gateway that follows the log from now on. */
async function follow(host: HostName) {
  const { position: after } = await fleet.api.get('/overview');
  const { events, deltas, subscribe } = await openSocket(fleet.gatewayOf(host));
  return { after, events, deltas, subscribe };
}

it('passes `doctor` with the cluster’s URLs, and prints no password', async () => {
  const { stdout } = await fleet.cli(['doctor'], { REPRISE_NATS_URL: fleet.cluster.url });

  expect(stdout).toMatch(/NATS\W+nats:\/\/127\.0\.0\.1/);
  expect(stdout).not.toContain(new URL(fleet.cluster.url.split(',')[0]).password);
});

it('runs each turn on its workspace’s host, and shows it on the other gateway', async () => {
  const [east, west] = await Promise.all(
    HOSTS.map((host) => workspaceOn(host, { path: fleet.repository() })),
  );
  const chats = [await east.chat(), await west.chat()];
  const socket = await follow('west');
  socket.subscribe(
    socket.after,
    chats.map(({ id }) => id),
  );

  for (const text of ['First.', 'Second.']) {
    await Promise.all(chats.map((chat) => chat.send(script(noteMachine, text))));
    for (const chat of chats) await expect.poll(() => chat.texts('agent')).toContain(text);
    await Promise.all(chats.map((chat) => chat.until('idle')));
  }

  expect([east.read('machine.txt'), west.read('machine.txt')]).toEqual(['east\neast\n', 'west\nwest\n']);
  expect(west.dir).toContain(join(fleet.homeOf('west'), 'worktrees'));
  const log = await fleet.api.events({ after: socket.after });
  await expect.poll(() => socket.events.slice(0, log.length)).toEqual(log);
  expect(new Set(socket.deltas.map(({ sessionId }) => sessionId))).toEqual(
    new Set(chats.map(({ id }) => id)),
  );
});

it('loses and doubles nothing when the NATS node that leads the streams is killed', async () => {
  const { nats, streams, storedEvents } = await openStreams(fleet.cluster.url);
  const leaderOf = async (stream: string) => {
    const { leader, replicas } = (await streams.info(stream)).cluster ?? {};
    expect(replicas).toMatchObject([{ current: true }, { current: true }]);
    expect(leader).toBeOneOf(NODES);
    return String(leader);
  };
  const leader = await until(async () => {
    const [ofRequests, ofEvents] = [await leaderOf(REQUESTS), await leaderOf(EVENTS)];
    if (ofEvents !== ofRequests) await nats.request(`$JS.API.STREAM.LEADER.STEPDOWN.${EVENTS}`);
    expect(ofEvents).toBe(ofRequests);
    return ofRequests;
  });
  const workspace = await workspaceOn('west');
  const chat = await workspace.chat(script('Before.', waitFor('go'), 'After.'));
  await chat.reaches('wait');
  const socket = await follow('west');
  socket.subscribe(socket.after, [chat.id]);
  const adding = keepAddingTasks(workspace, gateways());
  await adding.isUnderWay();

  await fleet.cluster.kill(leader);
  workspace.write('go');
  const created = await Promise.all(
    HOSTS.map((host) =>
      postUntilAnswered(gateways(), '/workspaces', {
        name: 'During',
        host,
        path: fleet.sandbox.folder(),
        isolation: 'none',
      }),
    ),
  );

  expect(created).toMatchObject(HOSTS.map((host) => ({ status: 201, body: { host } })));
  await adding.endWithEachOnce();
  await chat.until('idle');
  expect((await chat.texts('agent')).join('')).toBe('Before.After.');
  expect(chat.journal.of('prompt')).toHaveLength(1);
  const log = await fleet.api.events();
  await expect.poll(async () => (await storedEvents()).slice(0, log.length), { interval: 500 }).toEqual(log);
  const followed = log.filter(({ position }) => position > socket.after);
  await expect.poll(() => socket.events.slice(0, followed.length)).toEqual(followed);
});

it('loses and doubles nothing when a gateway is killed', async () => {
  const workspace = await workspaceOn('west');
  const chat = await workspace.chat(script(waitFor('go'), 'Done.'));
  await chat.reaches('wait');
  const lost = await follow('west');
  lost.subscribe(lost.after, [chat.id]);
  const adding = keepAddingTasks(workspace, gateways());
  await adding.isUnderWay();

  await fleet.killService('west', 'gateway');
  workspace.write('go');

  await adding.endWithEachOnce();
  await chat.until('idle');
  expect(chat.journal.of('prompt')).toHaveLength(1);
  const taken = await openSocket(fleet.gatewayOf('east'));
  taken.subscribe(lost.events.at(-1)?.position ?? lost.after, [chat.id]);
  const log = await fleet.api.events({ after: lost.after });
  await expect.poll(() => [...lost.events, ...taken.events].slice(0, log.length)).toEqual(log);
});

it('runs each step of a loop once with two auto-loops, and goes on when one is killed', async () => {
  const go = join(fleet.sandbox.folder(), 'go');
  const loop = await fleet.loop(
    {
      work: [
        [noteMachine, claim()],
        [noteMachine, waitFor(go), claim()],
      ],
      finalization: [[claim()]],
    },
    { host: 'west', checks: [{ name: 'unit', command: 'test $MACHINE = west' }] },
  );
  await loop.startOn(['One', 'Two']);
  await until(() => expect(loop.journal.of('step').map((step) => step.do)).toContain('wait'));
  const adding = keepAddingTasks(await workspaceOn('east'), [fleet.api]);
  await adding.isUnderWay();

  await fleet.killService('west', 'auto-loop');
  writeFileSync(go, '');

  await adding.endWithEachOnce();
  expect(await loop.until('completed')).toMatchObject({ iteration: 3, summary: { checkedTasks: 3 } });
  expect(loop.purposes()).toEqual(['work', 'work', 'finalization']);
  expect(await loop.events('LoopTurnQueued')).toHaveLength(3);
  expect(loop.workspace.read('machine.txt')).toBe('west\nwest\n');
});

it('shows a dead host as offline, leaves its turns to it, and finishes a resume run that includes it', async () => {
  const [east, west, busy] = await Promise.all(
    (['east', 'west', 'west'] as const).map((host) => workspaceOn(host)),
  );
  const cut = script({ do: 'crash' }, noteMachine);
  const [alive, stranded] = [await east.chat(cut), await west.chat(cut)];
  const working = await busy.chat(script({ do: 'spawn', path: 'writer.log' }, { do: 'hang' }));
  await Promise.all([alive.until('interrupted'), stranded.until('interrupted'), working.reaches('hang')]);

  await fleet.killService('west', 'session-worker');
  // Asked at once, while the dead host's last heartbeat is still fresh.
  const { runId } = await fleet.api.post('/sessions/resume-all', { sessionIds: [alive.id, stranded.id] });

  await expect
    .poll(() => fleet.api.get(`/resume-runs/${runId}`))
    .toMatchObject({
      status: 'finished',
      resumed: [alive.id],
      waiting: [{ sessionId: stranded.id, reason: 'host_offline' }],
    });
  const { hosts } = await fleet.gatewayOf('west').api.get('/overview');
  expect(hosts).toContainEqual({ id: 'east', online: true });
  expect(hosts).toContainEqual({ id: 'west', online: false });
  expect(await fleet.api.call('GET', `/folders?host=west&path=${west.dir}`)).toMatchObject({
    body: { code: 'host_offline' },
  });
  expect(await working.view()).toMatchObject({ status: 'running' });
  expect(working.journal.pids().filter(isRunning)).not.toEqual([]);
  expect(stranded.journal.of('prompt')).toHaveLength(1);

  await fleet.startServices();

  await Promise.all([alive.until('idle'), stranded.until('idle'), working.until('interrupted')]);
  expect([east.read('machine.txt'), west.read('machine.txt')]).toEqual(['east\n', 'west\n']);
  expect(working.journal.pids().filter(isRunning)).toEqual([]);
  expect(await fleet.api.events({ type: 'ResumeAllFinished' })).toHaveLength(1);
});
