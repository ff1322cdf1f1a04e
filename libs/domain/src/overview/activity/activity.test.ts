import { describe, expect, it } from 'vitest';
import { laneOf, recoverHost } from '../../index.js';
import { Job } from '../../testing/job.js';
import { CRASH, World } from '../../testing/world.js';
import { turnEnded } from '../../core/turns/observe.js';

const MINUTE = 60_000;
const START = Date.parse('2027-01-01T00:00:00Z');
const at = (minutes) => new Date(START + minutes * MINUTE).toISOString();
const minuteOf = (time) => time && (Date.parse(time) - START) / MINUTE;

const periodsOf = (world) =>
  world
    .all('periods')
    .filter(({ standing }) => standing)
    .sort((a, b) => a.position - b.position)
    .map(({ standing, since, until }) => [standing, minuteOf(since), minuteOf(until)]);
const newsOf = (world) => world.all('news').map(({ kind, subject }) => [kind, subject]);

describe('a workspace’s periods', () => {
  it('follow a turn through an approval, and count downtime as interrupted', () => {
    const world = new World();
    const sessionId = world.chat();
    world.admit();
    world.prompt(sessionId);
    const { workspaceId, id: turnId } = world.turn(sessionId);
    const approval = { workspaceId, sessionId, turnId, approvalId: 'a' };
    world.now += 5 * MINUTE;
    world.given({
      type: 'ApprovalAsked',
      data: { ...approval, action: { title: 'Run it', kind: 'execute', input: 'ls', paths: [], diffs: [] } },
    });
    world.now += 10 * MINUTE;
    world.given({ type: 'ApprovalAnswered', data: { ...approval, decision: 'allow' } });
    world.now += 60 * MINUTE;
    world.given(turnEnded(world.turn(sessionId), CRASH, at(20)));

    expect(periodsOf(world)).toEqual([
      ['working', 0, 5],
      ['waiting', 5, 15],
      ['working', 15, 20],
      ['interrupted', 20, null],
    ]);
    world.ask('WorkspaceArchiveRequested', { workspaceId });
    expect(periodsOf(world).at(-1)).toEqual(['interrupted', 20, 75]);
  });

  it('count no downtime as work on a check that a crash cut', () => {
    const job = new Job(['npm test']);
    job.claim(job.add('Work'));
    job.startChecks();
    job.now += 60 * MINUTE;
    job.observe((state) => recoverHost(state, job.all('hosts')[0].id, at(5)));
    expect(periodsOf(job)).toEqual([['working', 0, 5]]);
  });

  it('all end with a loop, although one of its iterations was cut', () => {
    const job = new Job();
    job.add('Work');
    job.do('LoopRequested');
    job.end(job.nextTurn().sessionId, CRASH);
    expect(periodsOf(job).at(-1)).toEqual(['interrupted', 0, null]);
    job.given({ type: 'LoopStopped', data: { workspaceId: job.workspaceId, reason: 'owner' } });
    expect(periodsOf(job).at(-1)).toEqual(['interrupted', 0, 0]);
  });
});

it('draws the last 24 hours in steps that show what lasted longest, and sums them exactly', () => {
  const period = (standing, since, until) => ({ standing, since: at(since), until: until && at(until) });
  const lane = laneOf(
    [period('interrupted', -3000, -1400), period('working', 0, 12), period('waiting', 12, null)],
    at(25),
  );
  expect(lane.bars.map(({ standing, from, until }) => [standing, minuteOf(from), minuteOf(until)])).toEqual([
    ['interrupted', -1410, -1400],
    ['working', 0, 10],
    ['waiting', 10, 30],
  ]);
  expect(lane.seconds).toEqual({ working: 720, waiting: 780, interrupted: 600 });
});

it('tells of a done task only while it is done', () => {
  const job = new Job();
  const ofTask = { workspaceId: job.workspaceId, taskId: job.add('Parse dates') };
  job.claim(ofTask.taskId);
  expect(newsOf(job)).toEqual([['task_done', 'Parse dates']]);
  job.given({
    type: 'TaskReopened',
    data: { ...ofTask, cause: 'requested', failure: null, checkRunId: null },
  });
  expect(newsOf(job)).toEqual([]);
});
