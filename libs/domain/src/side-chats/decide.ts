import { shorten } from '#events';
import { titleOf } from '../sessions/title.js';
import { sessionViewOf } from '../sessions/views.js';
import { accept, refuse, type Deciders } from '../state/decision.js';
import { messageQueued } from '../turns/queue.js';

export const sideChatDeciders: Deciders = {
  SideChatRequested(state, { sessionId: parentSessionId, text }, { newId, now }) {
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
      (after) => sessionViewOf(after, after.must('sessions', sessionId), { now }),
    );
  },
};
