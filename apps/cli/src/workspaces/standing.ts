import {
  counted,
  isAtGate,
  STAGE_WORDS,
  type DeliveryStage,
  type SessionSummary,
  type WorkspaceOverview,
} from '#events';

const SESSION_WORDS: [fits: (session: SessionSummary) => boolean, word: string][] = [
  [({ status, managed }) => status === 'interrupted' && !managed, 'interrupted'],
  [({ status, planStatus }) => status === 'running' || planStatus === 'running', 'working'],
  [({ status }) => status === 'stopping', 'stopping'],
  [({ status }) => status === 'queued', 'queued'],
  [({ liveSubagents }) => liveSubagents > 0, 'awaiting sub-agents'],
];

export const stageInWords = (stage: DeliveryStage): string =>
  STAGE_WORDS[stage].replace(/^[A-Z](?=[a-z])/, (initial) => initial.toLowerCase());

/** Where a workspace stands, in a few words. What waits for the owner comes first. */
export function standingOf({
  status,
  fault,
  sessions,
  loop,
  questions,
  landing,
  stage,
}: WorkspaceOverview): string {
  if (fault) return 'internal error';
  if (status !== 'ready') return status === 'failed' ? 'setup failed' : status;
  if (sessions.some((session) => session.status === 'waiting')) return 'needs an approval';
  if (sessions.some(isAtGate)) return 'plan awaits approval';
  if (questions.length > 0) return `has ${counted(questions.length, 'question')}`;
  const reached = stage && stageInWords(stage);
  if (loop?.enabled)
    return loop.state === 'active'
      ? `working${reached ? ` (${reached})` : ''}`
      : `${loop.state} (${loop.reason})`;
  if (landing && landing.status !== 'landed') return `landing (${landing.status})`;
  return SESSION_WORDS.find(([fits]) => sessions.some(fits))?.[1] ?? reached ?? loop?.state ?? 'idle';
}
