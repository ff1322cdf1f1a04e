import type { OutcomeData } from '#events';

/**
 * - `paused`: a Stop or an interrupted turn holds the messages back, until the owner goes on.
 * - `reserved`: a feature above the turn, such as a plan, is using the session.
 */
export type QueueState = 'open' | 'paused' | 'reserved' | 'pausedAndReserved';

const TRANSITIONS = {
  pause: { open: 'paused', reserved: 'pausedAndReserved' },
  unpause: { paused: 'open', pausedAndReserved: 'reserved' },
  reserve: { open: 'reserved', paused: 'pausedAndReserved' },
  release: { reserved: 'open', pausedAndReserved: 'paused' },
} satisfies Record<string, Partial<Record<QueueState, QueueState>>>;

interface HasQueue {
  queueState: QueueState;
}

export function queueAfter({ queueState }: HasQueue, change: keyof typeof TRANSITIONS): QueueState {
  const next: Partial<Record<QueueState, QueueState>> = TRANSITIONS[change];
  return next[queueState] ?? queueState;
}

export const isPaused = ({ queueState }: HasQueue): boolean =>
  queueState === 'paused' || queueState === 'pausedAndReserved';

export const isReserved = ({ queueState }: HasQueue): boolean =>
  queueState === 'reserved' || queueState === 'pausedAndReserved';

/**
 * When a queued turn may start, in the order in which they do.
 * - `always`: Continue, or a stage that the owner approved. It also unpauses the queue.
 * - `unlessInterrupted`: a report, a schedule or a plan's next stage, which goes past the waiting messages.
 * - `whenOpen`: an ordinary message.
 */
const START_CONDITIONS = ['always', 'unlessInterrupted', 'whenOpen'] as const;

export interface QueuedTurn {
  turnId: string;
  starts: (typeof START_CONDITIONS)[number];
}

export function withTurn(
  queue: QueuedTurn[],
  { turnId, ahead, attended, resumes }: OutcomeData<'TurnQueued'>,
): QueuedTurn[] {
  const starts = !ahead ? 'whenOpen' : attended || resumes ? 'always' : 'unlessInterrupted';
  const rankOf = (turn: QueuedTurn) => START_CONDITIONS.indexOf(turn.starts);
  return [...queue, { turnId, starts } as const].sort((a, b) => rankOf(a) - rankOf(b));
}

export const withoutTurn = (queue: QueuedTurn[], turnId: string): QueuedTurn[] =>
  queue.filter((queued) => queued.turnId !== turnId);

/** What went ahead without the owner's wish becomes an ordinary message, at the front of those. */
export const backInLine = (queue: QueuedTurn[]): QueuedTurn[] =>
  queue.map((queued) => (queued.starts === 'unlessInterrupted' ? { ...queued, starts: 'whenOpen' } : queued));

export const mayStart = ({ starts }: QueuedTurn, { queueState, cut }: HasQueue & { cut: boolean }): boolean =>
  ({ always: true, unlessInterrupted: !cut, whenOpen: queueState === 'open' })[starts];
