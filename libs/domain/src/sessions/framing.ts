import { REWOUND_PROMPT } from '../checkpoints/prompts.js';
import { SUBAGENT_PROMPT } from '../crews/prompts.js';
import { PLANNING_PROMPT } from '../plans/prompts.js';
import { isPlanningTurn } from '../plans/propose.js';
import { pendingReturnOf } from '../returns/projection.js';
import type { State } from '../state/state.js';
import type { TurnRow } from '../turns/projection.js';

/** A path such as /tmp/x is no command. */
export const isSlashCommand = (prompt: string): boolean => /^\s*\/[\w:-]+(\s|$)/.test(prompt);

function roleIn(state: State, turn: TurnRow): string | undefined {
  if (state.must('sessions', turn.sessionId).rootSessionId !== null && pendingReturnOf(state, turn.sessionId))
    return SUBAGENT_PROMPT;
  return isPlanningTurn(state, turn) ? PLANNING_PROMPT : undefined;
}

function wasRewoundSinceLastTurn(state: State, { workspaceId, sessionId }: TurnRow): boolean {
  const { lastRewind } = state.must('workspaces', workspaceId);
  const { lastTurn } = state.must('sessions', sessionId);
  return (
    lastRewind !== null &&
    lastTurn !== null &&
    (state.get('checkpoints', lastTurn.id)?.position ?? 0) < lastRewind.position
  );
}

/** What the agent is told ahead of a turn's prompt. Agents see a slash command only if it comes first. */
export function framingOf(state: State, turn: TurnRow): string | null {
  if (isSlashCommand(turn.prompt)) return null;
  return (
    [roleIn(state, turn), wasRewoundSinceLastTurn(state, turn) && REWOUND_PROMPT]
      .filter(Boolean)
      .join('\n\n') || null
  );
}
