import { shorten, type NewsKind, type Usage } from '#events';
import { titleOf } from '../../core/sessions/title.js';
import { handle, put, remove, type Projector, type Recorded } from '../../engine/projector.js';
import type { State } from '../../engine/state.js';

/** One thing that the owner will want to hear of, or an amount that was spent. */
export interface NewsRow extends Usage {
  id: string;
  position: number;
  workspaceId: string;
  time: string;
  kind: NewsKind | 'spent';
  subject: string;
  sessionId: string | null;
  detail: string | null;
}

declare module '../../engine/tables.js' {
  interface Rows {
    news: NewsRow;
  }
}

function tell(
  {
    position,
    time,
    data,
  }: { position: number; time: string; data: { workspaceId: string; sessionId?: string } },
  kind: NewsRow['kind'],
  { subject = '', detail, ...more }: Partial<Pick<NewsRow, 'id' | 'subject' | 'detail' | keyof Usage>> = {},
) {
  return put('news', {
    id: String(position),
    position,
    workspaceId: data.workspaceId,
    time,
    kind,
    subject: shorten(subject, 100),
    sessionId: data.sessionId ?? null,
    detail: detail ? shorten(detail, 240) : null,
    tokens: 0,
    costUsd: 0,
    ...more,
  });
}

/** A task counts once however often it was done, and only while it still is. */
const doneId = ({ taskId }: { taskId: string }) => `task/${taskId}`;

const NEWS: Projector = {
  LoopCompleted: (event) => tell(event, 'loop_completed'),
  LoopBlocked: (event) => tell(event, 'loop_blocked', { detail: event.data.detail }),
  PreparationFailed: (event) => tell(event, 'setup_failed', { detail: event.data.error }),
  BranchMerged: (event) => tell(event, 'merged', { subject: event.data.into }),
  BranchLanded: (event) => tell(event, 'merged', { subject: event.data.into }),
  LaneSpent: (event) =>
    event.data.tokens + event.data.costUsd > 0
      ? tell(event, 'spent', { tokens: event.data.tokens, costUsd: event.data.costUsd })
      : [],
  PullRequestOpened: (event) => tell(event, 'pull_request_opened', { subject: `#${event.data.number}` }),
  PullRequestChanged: (event) =>
    event.data.state === 'merged' && event.data.was !== 'merged'
      ? tell(event, 'merged', { subject: event.data.base })
      : [],
  PullRequestCheckFailed: (event) => tell(event, 'ci_failed', { subject: event.data.name }),
  PullRequestReviewChanged: (event) =>
    event.data.review
      ? tell(event, event.data.review === 'approved' ? 'pull_request_approved' : 'changes_requested')
      : [],

  PlanProposed: (event) => tell(event, 'plan_proposed', { subject: event.data.goal }),
  PlanCompleted: (event, state) =>
    tell(event, 'plan_completed', { subject: state.must('plans', event.data.planId).goal }),
  PlanStageFailed: (event, state) =>
    tell(event, 'stage_failed', {
      subject: state.must('plans', event.data.planId).stages[event.data.stage]?.title,
    }),
  ReviewCompleted(event, state) {
    const { verdict } = state.must('reviews', event.data.sessionId);
    if (!verdict) return [];
    return tell(event, verdict.approved ? 'review_approved' : 'review_rejected', {
      subject: verdict.findings[0]?.title,
    });
  },

  TaskCompleted: (event, state) =>
    tell(event, 'task_done', {
      id: doneId(event.data),
      subject: state.must('tasks', event.data.taskId).title,
    }),
  TaskReopened: ({ data }) => remove('news', doneId(data)),
  TaskDeleted: ({ data }) => remove('news', doneId(data)),

  TurnEnded(event, state) {
    const session = state.must('sessions', event.data.sessionId);
    const subject = titleOf(session);
    if ('detail' in event.data) return tell(event, 'turn_cut', { subject, detail: event.data.detail });
    // A loop's turns and a reviewer's are told by what came of them.
    return event.data.outcome === 'completed' && session.kind === 'chat'
      ? tell(event, 'turn_completed', { subject })
      : [];
  },
  UsageReported: (event) => tell(event, 'spent', { tokens: event.data.tokens, costUsd: event.data.costUsd }),
};

/** What happens in a lane is told of its job. */
export const newsProjector: Projector = Object.fromEntries(
  Object.keys(NEWS).map((type) => [
    type,
    (event: Recorded, state: State) =>
      state.get('workspaces', event.subject)?.jobId ? [] : handle(NEWS, event, state),
  ]),
);
