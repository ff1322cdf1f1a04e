import { PLANNING_PROMPT } from '../plans/prompts.js';
import { isPlanningTurn } from '../plans/propose.js';
import type { State } from '../state/state.js';
import type { TurnRow } from '../turns/projection.js';

/** A path such as /tmp/x is no command. */
export const isSlashCommand = (prompt: string): boolean => /^\s*\/[\w:-]+(\s|$)/.test(prompt);

/** What the agent is told ahead of a turn's prompt. Agents see a slash command only if it comes first. */
export const framingOf = (state: State, turn: TurnRow): string | null =>
  isPlanningTurn(state, turn) && !isSlashCommand(turn.prompt) ? PLANNING_PROMPT : null;
