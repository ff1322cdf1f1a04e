import {
  counted,
  isAtGate,
  STAGE_WORDS,
  type SessionStatus,
  type SessionSummary,
  type WorkspaceOverview,
} from '#events';
import { LOOP_STATES, type Loop } from '../../automation/loops/looks';
import { AT_GATE, isCheckingStage, STATUSES } from '../../core/sessions/statuses';
import { WORKSPACE_STATUSES } from '../../core/workspaces/statuses';

const MOST_URGENT_FIRST: SessionStatus[] = ['waiting', 'interrupted', 'running', 'stopping', 'queued'];

const statusOf = (session: SessionSummary): SessionStatus =>
  isCheckingStage(session) ? 'running' : session.status;

function loopLine({ state, tasks: { done, total } }: Loop): string {
  const { word } = LOOP_STATES[state];
  return total > 0 ? `${word} · ${done}/${total}` : word;
}

export function statusLine({
  status,
  fault,
  group,
  sessions,
  sessionCount,
  loop,
  questions,
  landing,
  stage,
}: WorkspaceOverview): string {
  if (fault) return 'Internal error';
  if (status !== 'ready') return WORKSPACE_STATUSES[status];
  if (questions.length > 0) return counted(questions.length, 'question');
  if (landing && landing.status !== 'landed' && !loop?.enabled)
    return landing.needsOwner ? 'Cannot land' : 'Landing';
  const reached = stage && STAGE_WORDS[stage];
  if (loop?.enabled) return reached ? `${reached} · ${LOOP_STATES[loop.state].word}` : loopLine(loop);
  if (loop && !reached && group === 'idle') return loopLine(loop);
  const parts = MOST_URGENT_FIRST.flatMap((shown) => {
    const amount = sessions.filter((session) => statusOf(session) === shown).length;
    if (amount === 0) return [];
    const { word } = STATUSES[shown];
    return sessionCount === 1 ? word : `${amount} ${word.toLowerCase()}`;
  });
  const gates = sessions.filter(isAtGate).length;
  if (gates > 0) parts.unshift(sessionCount === 1 ? AT_GATE.word : `${counted(gates, 'plan')} to approve`);
  const held = sessions.reduce((sum, { heldMessages }) => sum + heldMessages, 0);
  if (held > 0) parts.push(`${counted(held, 'message')} held`);
  const subagents = sessions.reduce((sum, { liveSubagents }) => sum + liveSubagents, 0);
  if (parts.length === 0 && subagents > 0) return `Awaiting ${counted(subagents, 'sub-agent')}`;
  return parts.join(' · ') || reached || (sessionCount ? counted(sessionCount, 'session') : 'No session yet');
}
