import { diskSentence, shorten, type Alert, type OutcomeType } from '#events';
import { isManaged } from '../../automation/loop-state/managed.js';
import { questionViewOf } from '../../automation/questions/projection.js';
import { GAVE_UP, resumesByItself } from '../../automation/resume/automatic.js';
import { titleOf } from '../../core/sessions/title.js';
import { FAULT_SENTENCE } from '../../core/workspaces/faults.js';
import { workspaceStatus } from '../../core/workspaces/views.js';
import { handle, type Handlers, type Recorded } from '../../engine/projector.js';
import type { State } from '../../engine/state.js';
import { pullRequestNeedsOwner } from '../../delivery/pull-requests/views.js';
import { alert, isLane } from './alert.js';
import { DELIVERY_ALERTS, pullRequestAlert } from './delivery.js';

function awaitsApproval({ data }: Recorded<'PlanProposed' | 'PlanGateOpened'>, state: State): Alert[] {
  const { status, lastGate, goal } = state.must('plans', data.planId);
  return status === 'awaiting' && lastGate === data.gate
    ? alert(state, 'needs_you', data, `A plan awaits your approval: ${goal}`)
    : [];
}

const ofReprise = (message: string): Alert[] => [
  { kind: 'needs_you', title: 'Reprise needs you', message, path: '/' },
];

/** What needs the owner is judged as things stand now, so nothing is sent that was dealt with meanwhile. */
const ALERTS: Handlers<Alert, [autoResume: boolean]> = {
  ApprovalAsked: ({ data }, state) =>
    state.must('sessions', data.sessionId).approvalIds.includes(data.approvalId)
      ? alert(state, 'needs_you', data, `The agent asks for approval: ${data.action.title}`)
      : [],
  QuestionAsked({ data }, state) {
    const { state: stands, taskTitle } = questionViewOf(state, state.must('questions', data.questionId));
    const asker = data.aboutSchedules || data.checkRunId ? 'Reprise' : 'The agent';
    const about = taskTitle ? ` about “${shorten(taskTitle, 100)}”` : '';
    return stands === 'open'
      ? alert(state, 'needs_you', data, `${asker} asks${about}: ${data.question}`)
      : [];
  },
  PlanProposed: awaitsApproval,
  PlanGateOpened: awaitsApproval,
  TurnEnded({ data }, state, autoResume) {
    const session = state.must('sessions', data.sessionId);
    const isStillCut = session.status === 'interrupted' && session.lastTurn?.id === data.turnId;
    const isLookedAfter = isManaged(state, session) || (autoResume && resumesByItself(data));
    return isStillCut && !isLookedAfter && 'detail' in data
      ? alert(state, 'needs_you', data, `“${titleOf(session)}” was cut. ${data.detail}`)
      : [];
  },
  AutoResumeGivenUp: ({ data }, state) => alert(state, 'needs_you', data, GAVE_UP),
  PreparationFailed: ({ data }, state) =>
    isLane(state, data) ? [] : alert(state, 'needs_you', data, data.error),
  WorkspaceFaulted: ({ data }, state) =>
    state.must('workspaces', data.workspaceId).hasFault
      ? alert(state, 'needs_you', data, `${FAULT_SENTENCE} ${data.error}`)
      : [],
  FolderProblemFound: ({ data }, state) =>
    workspaceStatus(state.must('workspaces', data.workspaceId)) === 'unavailable'
      ? alert(state, 'needs_you', data, data.detail)
      : [],
  ProcessesSurvived: ({ data }, state) =>
    alert(state, 'needs_you', data, 'Processes of earlier work could not be ended.'),
  RequestParked: ({ data }) => ofReprise(`A ${data.requestType} request was parked.`),
  DiskSpaceChanged: ({ data: { host, space } }, state) =>
    space !== 'enough' && state.must('hosts', host).space === space
      ? ofReprise(diskSentence(host, space))
      : [],
  LoopBlocked: ({ data }, state) => (isLane(state, data) ? [] : alert(state, 'blocked', data, data.detail)),
  ...DELIVERY_ALERTS,
  LoopCompleted({ data }, state) {
    const { workspaceId, summary } = data;
    if (pullRequestNeedsOwner(state, workspaceId)) return pullRequestAlert(state, workspaceId);
    const message = `The loop is done. Tasks checked by Reprise: ${summary.checkedTasks}. Only reported: ${summary.reportedTasks}.`;
    return alert(state, 'completed', data, message, state.must('workspaces', workspaceId).stage);
  },
  PlanCompleted: ({ data }, state) =>
    alert(state, 'completed', data, `The plan is done: ${state.must('plans', data.planId).goal}`),
};

export const ALERTING_TYPES = Object.keys(ALERTS) as OutcomeType[];

export const alertOf = (state: State, event: Recorded, autoResume: boolean): Alert | undefined =>
  handle(ALERTS, event, state, autoResume)[0];
