import type { Outcome } from '#events';
import { refuseImages } from '../composer/images.js';
import { accept, refuse, type Deciders } from '../state/decision.js';
import { messageQueued } from '../turns/queue.js';
import { changeSettings, refuseAppsMode, refuseUnknownAgent } from './settings.js';
import { sessionViewOf } from './views.js';

export const sessionDeciders: Deciders = {
  SessionRequested(
    state,
    { workspaceId, title = null, mode = 'chat', text, imageIds, ...request },
    { newId, actor, now },
  ) {
    const workspace = state.must('workspaces', workspaceId);
    if (workspace.archived) return refuse('workspace_archived');
    if (imageIds?.length && text === undefined)
      return refuse('invalid_request', 'text: images go with a message.');
    const settings = changeSettings(workspace.settings, request.settings);
    const sessionId = newId();
    const outcomes: Outcome[] = [
      { type: 'SessionCreated', data: { workspaceId, sessionId, kind: 'chat', mode, title, settings } },
      ...(text === undefined ? [] : [messageQueued({ id: sessionId, workspaceId }, newId(), text, imageIds)]),
    ];
    return (
      refuseImages(state.must('hosts', workspace.host), settings, imageIds) ??
      refuseAppsMode(actor, workspace.settings, settings) ??
      refuseUnknownAgent(state.must('hosts', workspace.host), settings) ??
      accept(outcomes, (after) => sessionViewOf(after, after.must('sessions', sessionId), { now }))
    );
  },

  SessionChangeRequested(state, { sessionId, title, mode, settings: change }, { actor }) {
    const session = state.must('sessions', sessionId);
    const of = { workspaceId: session.workspaceId, sessionId };
    const outcomes: Outcome[] = [];
    if (title !== undefined && title !== session.title)
      outcomes.push({ type: 'SessionRenamed', data: { ...of, title } });
    if (session.kind === 'side' && (change?.permissionMode ?? 'readOnly') !== 'readOnly')
      return refuse('session_managed', 'A side chat is always read-only. Ask in the session itself.');
    if (mode !== undefined && mode !== session.mode) {
      if (session.kind !== 'chat')
        return refuse('session_managed', 'Only a chat can plan first. Start a new session.');
      outcomes.push({ type: 'SessionModeChosen', data: { ...of, mode } });
    }
    if (change) {
      const settings = changeSettings(session.settings, change);
      const refusal =
        refuseAppsMode(actor, session.settings, settings) ??
        refuseUnknownAgent(state.must('hosts', session.host), settings);
      if (refusal) return refusal;
      outcomes.push({ type: 'SessionSettingsChosen', data: { ...of, settings } });
    }
    return accept(outcomes);
  },
};
