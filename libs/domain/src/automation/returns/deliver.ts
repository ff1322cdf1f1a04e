import { characterBoundary, LIMITS, shorten, type Outcome } from '#events';
import { turnQueued } from '../../core/sessions/enqueue.js';
import { isPaused, isReserved } from '../../core/sessions/queue.js';
import type { Context } from '../../engine/decision.js';
import { section } from '../../engine/prompt-section.js';
import type { State } from '../../engine/state.js';
import { returnIds, type ReturnRow } from './projection.js';

export interface Report {
  /** Who reports, as a sentence. */
  heading: string;
  text: string;
  /** What a reviewer submitted, as a list. It has its own budget, so that no long message crowds it out. */
  findings?: string;
  /** What the receiving agent should do with it. */
  advice: string;
  /** The plan that has reserved the receiving session is waiting for this very report. */
  isAwaited?: boolean;
}

export const returnDropped = (promised: ReturnRow): Outcome => ({
  type: 'ReturnDropped',
  data: returnIds(promised),
});

const NO_MESSAGE = '(It ended without a message.)';
const FINDINGS_BYTES = 100_000;

function wordingOf(sessionId: string, { heading, text, findings = '', advice }: Report) {
  const isCut = text.length > LIMITS.report;
  const shown = isCut ? text.slice(0, characterBoundary(text, LIMITS.report)) : text;
  const where = `${isCut ? 'The report is truncated. ' : ''}To read the whole conversation, call \`read_conversation\` of the MCP server "reprise" with the session_id ${sessionId}.`;
  return {
    prompt: `${heading}\n\n<report>\n${shown || NO_MESSAGE}\n</report>\n\n${section('findings', findings, FINDINGS_BYTES)}${advice}\n\n${where}`,
    notice: [heading, shown, shorten(findings, LIMITS.report / 2)].filter(Boolean).join('\n\n'),
  };
}

/** Consumes the return and queues the report in one transaction, so no crash can lose it or double it. */
export function deliver(state: State, promised: ReturnRow, report: Report, { newId }: Context): Outcome[] {
  const target = state.must('sessions', promised.toSessionId);
  if (state.must('workspaces', target.workspaceId).archived) return [returnDropped(promised)];
  const of = { workspaceId: target.workspaceId, sessionId: target.id };
  const outcomes: Outcome[] = [];
  if (promised.kind === 'review' && target.kind === 'loop') {
    outcomes.push({ type: 'SessionBecameChat', data: of });
    // A later iteration has taken over from it, so nobody would ever continue it.
    if (target.cut) outcomes.push({ type: 'InterruptionDismissed', data: of });
  }
  // A stopped session hears it now, and so does a stage that waits for its sub-agents.
  const ahead = isReserved(target) ? report.isAwaited === true : isPaused(target);
  const turnId = newId();
  return [
    ...outcomes,
    {
      type: promised.kind === 'review' ? 'ReviewReturned' : 'SubagentReturned',
      data: { ...returnIds(promised), turnId },
    },
    turnQueued(target, {
      turnId,
      ...wordingOf(promised.id, report),
      ahead,
      origin: { feature: promised.kind, id: promised.id },
    }),
  ];
}
