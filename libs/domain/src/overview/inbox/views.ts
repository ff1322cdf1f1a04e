import type { SessionSummary, WorkspaceOverview } from '#events';
import { loopViewOf } from '../../automation/loops/views.js';
import { openQuestions, questionViewOf } from '../../automation/questions/projection.js';
import type { State } from '../../engine/state.js';
import type { WorkspaceRow } from '../../core/workspaces/projection.js';
import { workspaceStatus } from '../../core/workspaces/views.js';
import { sessionEntriesOf } from './inbox.js';
import { lanesOf } from '../../automation/loop-state/lanes.js';
import { pullRequestNeedsOwner } from '../../delivery/pull-requests/views.js';

function loopOverviewOf(state: State, workspaceId: string, now: string): WorkspaceOverview['loop'] {
  const { goal: _, summary, ...loop } = loopViewOf(state, workspaceId, now);
  return loop.phase === null ? null : loop;
}

export function workspaceOverviewOf(
  state: State,
  workspace: WorkspaceRow,
  sessions: SessionSummary[],
  now: string,
): WorkspaceOverview {
  const { id, name, path, branch, fault, currentSessionId, rootSessionId, sessionCount, usage, landing } =
    workspace;
  const status = workspaceStatus(workspace);
  const loop = loopOverviewOf(state, id, now);
  const lanes = loop?.parallel ? lanesOf(state, id) : [];
  const questions = state.each(
    [id, ...lanes.map((lane) => lane.id)].flatMap((each) => openQuestions(state, each)),
    (question) => questionViewOf(state, question),
  );
  const needsOwner = workspace.pullRequest !== null && pullRequestNeedsOwner(state, id);
  const obstacles = [
    needsOwner,
    status === 'failed' || status === 'unavailable',
    workspace.hasFault,
    workspace.survivors.length > 0,
    loop?.state === 'blocked' || landing?.needsOwner || loop?.reason === 'landing',
  ];
  const needs =
    sessionEntriesOf({ sessions, loop }).length + questions.length + obstacles.filter(Boolean).length;
  const isWorking =
    status === 'preparing' ||
    loop?.enabled ||
    (landing && landing.status !== 'landed') ||
    sessions.some(
      (session) => session.status !== 'idle' || session.planStatus === 'running' || session.liveSubagents > 0,
    );
  const group = needs > 0 ? 'needsYou' : isWorking ? 'working' : 'idle';
  return {
    id,
    name,
    path,
    branch,
    status,
    fault,
    currentSessionId,
    rootSessionId,
    landing,
    stage: workspace.stage,
    pullRequestNeedsOwner: needsOwner,
    usage,
    group,
    needs,
    sessions,
    sessionCount,
    loop,
    questions,
  };
}
