import type { State } from '../../engine/state.js';
import type { TurnRow } from '../turns/projection.js';

/** The agent's last message in a turn. */
export const replyOf = (state: State, { replyIds }: TurnRow): string =>
  state.each(replyIds, (id) => state.must('entries', id).text).join('');
