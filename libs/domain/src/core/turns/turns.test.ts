import { beforeEach, describe, expect, it } from 'vitest';
import { recoverHost } from '../../overview/work/recover.js';
import { CRASH, World } from '../../testing/world.js';
import { completeTurn } from './observe.js';

let world;
beforeEach(() => void (world = new World()));

const statuses = (...ids) => ids.map((id) => world.session(id).status);

describe('admission', () => {
  it('lets one turn write in a folder, and names it to the next', () => {
    const workspaceId = world.workspace();
    const [first, second] = [world.chat('First', workspaceId), world.chat('Second', workspaceId)];
    world.admit();
    expect(statuses(first, second)).toEqual(['running', 'queued']);
    expect(world.session(second)).toMatchObject({
      cause: 'workspace',
      detail: expect.stringContaining('First'),
    });
  });

  it('treats two workspaces on one plain folder as one folder', () => {
    const sessions = [1, 2].map(() => world.chat('Write', world.workspace({ isolation: 'none' })));
    world.admit();
    world.admit();
    expect(statuses(...sessions)).toEqual(['running', 'queued']);
  });

  it('keeps a folder for an archived workspace until its turn and its processes are gone', () => {
    const [workspaceId, other] = [1, 2].map(() => world.workspace({ isolation: 'none' }));
    const first = world.chat('First', workspaceId);
    world.admit();
    world.ask('WorkspaceArchiveRequested', { workspaceId });
    const second = world.chat('Second', other);
    world.admit();
    expect(statuses(first, second)).toEqual(['stopping', 'queued']);

    world.given({
      type: 'ProcessesSurvived',
      data: { workspaceId, survivors: [{ pid: 7, command: 'stuck' }] },
    });
    world.end(first);
    world.admit();
    expect(statuses(first, second)).toEqual(['idle', 'queued']);

    world.ask('SurvivorsDismissalRequested', { workspaceId });
    world.admit();
    expect(statuses(second)).toEqual(['running']);
  });

  it('queues for capacity, and records the delay once', () => {
    world.capacity.maxRunningTurns = 1;
    const [first, second] = [world.chat(), world.chat()];
    world.admit();
    world.admit();
    expect(world.session(second).cause).toBe('capacity');
    expect(world.dataOf('TurnDelayed')).toHaveLength(1);
    world.end(first);
    world.admit();
    expect(statuses(second)).toEqual(['running']);
  });

  it('starts a typed message ahead of an older unattended turn', () => {
    const resumed = world.chat();
    world.play(resumed, CRASH);
    world.ask('ResumeAllRequested', {});
    const typed = world.chat();
    world.capacity.maxRunningTurns = 1;
    world.admit();
    expect(statuses(typed, resumed)).toEqual(['running', 'queued']);
  });

  it('lets a warm agent pass a start that hangs', () => {
    world.capacity.coldStartConcurrency = 1;
    const [hung, cold, warm] = [world.chat(), world.chat(), world.chat()];
    world.capacity.warmSessionIds.add(warm);
    world.admit();
    expect(statuses(hung, cold, warm)).toEqual(['running', 'queued', 'running']);
  });

  it('blocks only the workspace whose processes survived, until they are dismissed', () => {
    const workspaceId = world.workspace();
    world.given({
      type: 'ProcessesSurvived',
      data: { workspaceId, survivors: [{ pid: 7, command: 'stuck' }] },
    });
    const [blocked, free] = [world.chat('A', workspaceId), world.chat('B')];
    world.admit();
    expect(statuses(blocked, free)).toEqual(['queued', 'running']);
    world.ask('SurvivorsDismissalRequested', { workspaceId });
    world.admit();
    expect(statuses(blocked)).toEqual(['running']);
  });
});

describe('Stop', () => {
  it('wins over a completion that races it', () => {
    const sessionId = world.chat();
    world.admit();
    world.ask('StopRequested', { sessionId });
    expect(world.observe((state) => completeTurn(state, world.dataOf('TurnStarted')[0].turnId)).result).toBe(
      false,
    );
    world.end(sessionId);
    expect(world.dataOf('TurnEnded')).toMatchObject([{ outcome: 'stopped' }]);
  });

  it('stays a stop across a crash', () => {
    const sessionId = world.chat();
    world.admit();
    world.ask('StopRequested', { sessionId });
    world.observe((state, { now }) => recoverHost(state, 'local', now));
    expect(world.session(sessionId)).toMatchObject({
      status: 'idle',
      resumable: false,
      lastOutcome: 'stopped',
    });
  });

  it('spares the next turn when it names one that is over', () => {
    const sessionId = world.chat();
    const { turnId } = world.session(sessionId);
    world.ask('MessageSendRequested', { sessionId, text: 'Next' });
    world.play(sessionId);
    world.admit();
    expect(world.when('StopRequested', { sessionId, turnId }).types).toEqual([]);
  });

  it('runs a message that was sent while the turn was stopping', () => {
    const sessionId = world.chat();
    world.admit();
    world.ask('StopRequested', { sessionId });
    world.ask('MessageSendRequested', { sessionId, text: 'Do this instead' });
    world.end(sessionId);
    expect(statuses(sessionId)).toEqual(['queued']);
  });

  it('holds that message when it is pressed again', () => {
    const sessionId = world.chat();
    world.admit();
    world.ask('StopRequested', { sessionId });
    world.ask('MessageSendRequested', { sessionId, text: 'Do this instead' });
    world.ask('StopRequested', { sessionId });
    world.end(sessionId);
    expect(world.session(sessionId)).toMatchObject({ status: 'idle', queueHeld: true });
  });

  it('takes an interrupted session off the resume count', () => {
    const sessionId = world.chat();
    world.play(sessionId, CRASH);
    world.ask('StopRequested', { sessionId });
    expect(world.session(sessionId)).toMatchObject({ status: 'idle', resumable: false, canContinue: true });
  });
});

describe('the queue', () => {
  it('holds 100 messages and refuses the next', () => {
    const sessionId = world.chat();
    for (let count = 1; count < 100; count++) world.ask('MessageSendRequested', { sessionId, text: 'More' });
    expect(world.when('MessageSendRequested', { sessionId, text: 'More' }).code).toBe('queue_full');
  });

  it('refuses to edit a message that has started, or another session’s', () => {
    const [sessionId, other] = [world.chat(), world.chat()];
    const messageId = world.session(sessionId).turnId;
    expect(world.when('MessageEditRequested', { sessionId: other, messageId, text: 'x' }).code).toBe(
      'message_not_found',
    );
    world.admit();
    expect(world.when('MessageEditRequested', { sessionId, messageId, text: 'x' }).code).toBe(
      'message_started',
    );
  });
});
