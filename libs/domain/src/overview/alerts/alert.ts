import { shorten, STAGE_WORDS, type Alert, type DeliveryStage } from '#events';
import type { State } from '../../engine/state.js';

interface Place {
  workspaceId: string;
  sessionId?: string;
}

const HEADLINES = {
  needs_you: 'needs you',
  blocked: 'is blocked',
  completed: 'is complete',
  progress: 'goes on',
};

export function alert(
  state: State,
  kind: Alert['kind'],
  { workspaceId, sessionId }: Place,
  message: string,
  stage?: DeliveryStage | null,
): Alert[] {
  const title = `${shorten(state.must('workspaces', workspaceId).name, 100)} ${HEADLINES[kind]}`;
  const path = sessionId === undefined ? `/workspaces/${workspaceId}` : `/sessions/${sessionId}`;
  // “Is complete” already says ready to land, in words that programs have come to rely on.
  const text = stage && stage !== 'ready_to_land' ? `${STAGE_WORDS[stage]}. ${message}` : message;
  return [{ kind, title, message: shorten(text, 500), path, ...(stage && { stage }) }];
}

/** Its job answers for it. */
export const isLane = (state: State, { workspaceId }: Place): boolean =>
  state.must('workspaces', workspaceId).jobId !== null;
