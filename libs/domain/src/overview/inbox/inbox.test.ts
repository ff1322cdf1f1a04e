import { expect, it } from 'vitest';
import { Job } from '../../testing/job.js';
import { CRASH } from '../../testing/world.js';
import { inboxOf } from './inbox.js';
import { workspaceOverviewOf } from './views.js';

function overviewOf(job) {
  const sessions = job.all('sessions').map(({ id }) => job.session(id));
  const workspaces = job.all('workspaces').map((workspace) => {
    const own = sessions.filter(({ workspaceId }) => workspaceId === workspace.id);
    return job.read((state) => workspaceOverviewOf(state, workspace, own, new Date(job.now).toISOString()));
  });
  return {
    needs: workspaces.map(({ needs }) => needs),
    inbox: inboxOf(workspaces).map(({ kind, workspaceId, sessionId }) => [kind, sessionId ?? workspaceId]),
  };
}

it('puts decisions first, then workspaces, then interruptions', () => {
  const job = new Job();
  const cut = job.chat('Cut', job.workspaceId);
  job.play(cut, CRASH);
  const survivors = [{ pid: 7, command: 'make' }];
  job.given({ type: 'ProcessesSurvived', data: { workspaceId: job.workspaceId, survivors } });
  const planner = job.ask('SessionRequested', {
    workspaceId: job.workspace(),
    text: 'Plan',
    mode: 'orchestrator',
  }).id;
  job.admit();
  job.prompt(planner);
  job.reply(planner, 'Plan for: Search\nStage 1: Index\n[OPTION: Go | Go All | Cancel]');
  job.end(planner);

  expect(overviewOf(job)).toEqual({
    needs: [2, 1],
    inbox: [
      ['decision', planner],
      ['workspace', job.workspaceId],
      ['interruption', cut],
    ],
  });
});

it('lists a cut review once: with the loop that it blocks, or else by itself', () => {
  const job = new Job();
  job.add('Work');
  job.do('LoopRequested');
  const { sessionId: iteration } = job.nextTurn();
  const reviewer = job.do('ReviewRequested').id;
  job.end(iteration);
  job.play(reviewer, CRASH);
  job.nextTurn();
  expect(overviewOf(job)).toEqual({ needs: [1], inbox: [['workspace', job.workspaceId]] });

  job.do('LoopStopRequested');
  expect(overviewOf(job)).toEqual({ needs: [1], inbox: [['interruption', reviewer]] });
});
