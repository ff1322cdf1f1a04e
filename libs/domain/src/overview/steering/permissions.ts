import { isGroomingTurn } from '../../automation/loops/grooming.js';
import { judgePermission, type PermissionAsk } from '../../core/approvals/observe.js';
import type { State } from '../../engine/state.js';

/** A loop's grooming turn edits nothing, whatever the session's mode allows. */
export const askPermission = (state: State, ask: PermissionAsk) =>
  judgePermission(state, ask, { mayEdit: !isGroomingTurn(state, ask.turnId) });
