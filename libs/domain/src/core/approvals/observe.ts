import type { PermissionMode, ToolAction, ToolKind } from '#events';
import { accept, type Decision } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { turnIds } from '../turns/projection.js';

/** Where a tool's paths lead, symlinks resolved. `guarded` is outside the workspace, `.git` or agent settings. */
export type Reach = 'unknown' | 'workspace' | 'guarded';

export type Verdict = 'allow' | 'deny' | 'ask';

const READING: ToolKind[] = ['read', 'search', 'think'];
const EDITING: ToolKind[] = ['edit', 'delete', 'move'];

function judge(mode: PermissionMode, grants: ToolKind[], kind: ToolKind, reach: Reach): Verdict {
  if (mode === 'auto') return 'allow';
  if (mode === 'readOnly') return READING.includes(kind) ? 'allow' : 'deny';
  // An agent that could edit its own settings or a git hook could raise its own mode.
  if (EDITING.includes(kind) && reach === 'guarded') return 'ask';
  if (grants.includes(kind)) return 'allow';
  return mode === 'edits' && EDITING.includes(kind) && reach === 'workspace' ? 'allow' : 'ask';
}

export interface PermissionAsk {
  turnId: string;
  approvalId: string;
  action: ToolAction;
  reach: Reach;
}

export function judgePermission(
  state: State,
  { turnId, approvalId, action, reach }: PermissionAsk,
  { mayEdit }: { mayEdit: boolean },
): Decision<Verdict> {
  const turn = state.must('turns', turnId);
  const { permissionMode } = state.must('sessions', turn.sessionId).settings;
  const { grants } = state.must('workspaces', turn.workspaceId);
  const isBarred = turn.ending !== null || (EDITING.includes(action.kind) && !mayEdit);
  const verdict = isBarred ? 'deny' : judge(permissionMode, grants, action.kind, reach);
  return accept(
    verdict === 'ask' ? [{ type: 'ApprovalAsked', data: { ...turnIds(turn), approvalId, action } }] : [],
    () => verdict,
  );
}

export function withdrawApproval(state: State, turnId: string, approvalId: string): Decision {
  const turn = state.must('turns', turnId);
  const isOpen = state.must('sessions', turn.sessionId).approvalIds.includes(approvalId);
  return accept(isOpen ? [{ type: 'ApprovalWithdrawn', data: { ...turnIds(turn), approvalId } }] : []);
}
