import type { Outcome } from '#events';
import type { Context } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { liveOperations } from '../git/projection.js';
import { operationQueued } from '../git/queue.js';
import type { LandingRow } from './projection.js';
import { obstacle, setBack } from './batch.js';
import { provenFiles } from '../git/proven.js';

/** The last run of the checks must have held. What is left is then committed, and must be that run's files. */
export function landProven(state: State, workspaceId: string, context: Context): Outcome {
  const proven = provenFiles(state, workspaceId);
  if ('failure' in proven)
    return setBack(state, workspaceId, obstacle(proven.failure, { output: proven.output }));
  const last = state.get('landings', workspaceId);
  const squash = last?.status === 'fixing' && last.squash;
  return operationQueued(workspaceId, { kind: 'land', squash, proven }, context);
}

/** For a loop whose work has been done since the position `doneAt`: the landing of that work, or the step toward one. */
export function landingSince(
  state: State,
  workspaceId: string,
  doneAt: number,
  context: Context,
): LandingRow | Outcome[] {
  if (liveOperations(state, workspaceId).length > 0) return [];
  const landing = state.get('landings', workspaceId);
  if (landing?.move) return [];
  return landing && landing.position > doneAt && landing.status !== 'fixing'
    ? landing
    : [landProven(state, workspaceId, context)];
}
