import { beforeEach, describe, expect, it } from 'vitest';
import { recoverHost } from '../../overview/work/recover.js';
import { CRASH, NO_START, World } from '../../testing/world.js';
import { resumeRunViewOf } from './views.js';

let world;
beforeEach(() => void (world = new World()));

function interrupted(text, workspaceId) {
  const sessionId = world.chat(text, workspaceId);
  world.play(sessionId, CRASH);
  return sessionId;
}

describe('Continue', () => {
  it('repeats the first request once, however often it is cut', () => {
    const sessionId = interrupted('Rename the module');
    world.ask('ContinueRequested', { sessionId });
    const first = world.turn(sessionId).prompt;
    world.play(sessionId, CRASH);
    world.ask('ContinueRequested', { sessionId });
    expect(first).toContain('Rename the module');
    expect(world.turn(sessionId).prompt).toBe(first);
  });

  it('is refused after two failed starts, until a message is typed', () => {
    const sessionId = world.chat();
    for (let start = 0; start < 2; start++) {
      world.admit();
      world.end(sessionId, NO_START);
      world.when('ContinueRequested', { sessionId });
    }
    expect(world.when('ContinueRequested', { sessionId }).code).toBe('session_start_repeat');
    world.ask('MessageSendRequested', { sessionId, text: 'Try again' });
    world.admit();
    world.end(sessionId, NO_START);
    expect(world.when('ContinueRequested', { sessionId }).ok).toBe(true);
  });

  it('names an archived workspace before anything else', () => {
    const workspaceId = world.workspace();
    const sessionId = world.chat('Go', workspaceId);
    world.admit();
    world.ask('WorkspaceArchiveRequested', { workspaceId });
    expect(world.session(sessionId).status).toBe('stopping');
    expect(world.when('ContinueRequested', { sessionId }).code).toBe('workspace_archived');
  });
});

describe('Resume all', () => {
  it('finishes at once when every candidate is skipped', () => {
    const finished = world.chat();
    world.play(finished);
    world.ask('ResumeAllRequested', { sessionIds: [finished, finished, 'nobody'] });
    expect(world.dataOf('ResumeAllFinished')).toMatchObject([
      {
        total: 2,
        skipped: [
          { sessionId: finished, code: 'turn_not_failed' },
          { sessionId: 'nobody', code: 'session_not_found' },
        ],
      },
    ]);
  });

  it('waits for cold starts, but reports a session that waits for its folder', () => {
    const workspaceId = world.workspace();
    const [first, sharing, elsewhere] = [
      interrupted('A', workspaceId),
      interrupted('B', workspaceId),
      interrupted('C'),
    ];
    world.capacity.coldStartConcurrency = 1;
    world.ask('ResumeAllRequested', {});
    world.admit();
    world.prompt(first);
    expect(world.dataOf('ResumeAllFinished')).toEqual([]);
    world.admit();
    world.prompt(elsewhere);
    expect(world.dataOf('ResumeAllFinished')).toMatchObject([
      { resumed: [first, elsewhere], waiting: [{ sessionId: sharing, reason: 'workspace' }] },
    ]);
  });

  it('finishes once when a crash cuts every start', () => {
    const sessions = [interrupted(), interrupted()];
    world.ask('ResumeAllRequested', {});
    world.admit();
    world.observe((state, { now }) => recoverHost(state, 'local', now));
    expect(world.dataOf('ResumeAllFinished')).toMatchObject([
      { failed: sessions.map((sessionId) => ({ sessionId })) },
    ]);
  });

  it('shows a failed start in the agent’s words, and keeps none of them past the workspace’s deletion', () => {
    const workspaceId = world.workspace();
    const sessionId = interrupted('A', workspaceId);
    const { runId } = world.ask('ResumeAllRequested', {});
    world.admit();
    world.end(sessionId, NO_START);
    const view = () => world.read((state) => resumeRunViewOf(state, state.must('resumeRuns', runId)));
    expect(view()).toMatchObject({
      failed: [{ sessionId, error: NO_START.detail }],
      needsOwner: [{ sessionId, reason: NO_START.detail }],
    });

    world.given({ type: 'WorkspaceDeleted', data: { workspaceId, keptBranch: false } });

    expect(view()).toMatchObject({
      failed: [{ sessionId, error: expect.stringContaining('start_failed') }],
      needsOwner: [],
    });
    const kept = [world.events.filter(({ erased }) => !erased), world.all('resumeRuns')];
    expect(JSON.stringify(kept)).not.toContain(NO_START.detail);
  });

  it('gives back every session that was not yet prompted when it is cancelled', () => {
    const [prompted, starting, queued] = [interrupted(), interrupted(), interrupted()];
    world.capacity.coldStartConcurrency = 2;
    const { runId } = world.ask('ResumeAllRequested', {});
    world.admit();
    world.prompt(prompted);
    world.ask('ResumeCancellationRequested', { runId });
    expect(world.prompt(starting).result).toBe(false);
    world.end(starting);
    expect([prompted, starting, queued].map((id) => world.session(id).status)).toEqual([
      'running',
      'interrupted',
      'interrupted',
    ]);
    expect(world.dataOf('ResumeAllFinished')).toMatchObject([
      { cancelled: true, resumed: [prompted], failed: [] },
    ]);
  });
});
