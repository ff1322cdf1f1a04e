import { shorten, type RequestData } from '#events';
import { accept, refuse, type Context, type Decision } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { messageQueued } from '../sessions/enqueue.js';
import { titleOf } from '../sessions/title.js';

/** Answers with the new session's id. */
export function openSideChat(
  state: State,
  { sessionId: parentSessionId, text }: RequestData<'SideChatRequested'>,
  { newId }: Context,
): Decision<string> {
  const parent = state.must('sessions', parentSessionId);
  const { workspaceId } = parent;
  if (state.must('workspaces', workspaceId).archived) return refuse('workspace_archived');
  if (parent.kind === 'side')
    return refuse('session_managed', 'A side chat has no side chat of its own. Ask in this one.');
  const sessionId = newId();
  const settings = { ...parent.settings, permissionMode: 'readOnly' as const };
  const title = shorten(`About ${titleOf(parent)}`, 120);
  return accept(
    [
      {
        type: 'SessionCreated',
        data: { workspaceId, sessionId, kind: 'side', mode: 'chat', title, settings, parentSessionId },
      },
      ...(text === undefined ? [] : [messageQueued({ id: sessionId, workspaceId }, newId(), text)]),
    ],
    () => sessionId,
  );
}
