import type { Outcome, RequestData } from '#events';
import { accept, refuse, type Context, type Deciders, type Decision } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { refuseImages } from '../composer/images.js';
import { changeSettings, refuseAppsMode, refuseUnknownAgent } from '../hosts/settings.js';
import { messageQueued } from './enqueue.js';

/** Answers with the new session's id. */
export function openChat(
  state: State,
  { workspaceId, title, mode = 'chat', text, imageIds, ...request }: RequestData<'SessionRequested'>,
  { newId, actor }: Context,
): Decision<string> {
  const workspace = state.must('workspaces', workspaceId);
  if (workspace.archived) return refuse('workspace_archived');
  if (imageIds?.length && text === undefined)
    return refuse('invalid_request', 'text: images go with a message.');
  const settings = changeSettings(workspace.settings, request.settings);
  const sessionId = newId();
  const outcomes: Outcome[] = [
    {
      type: 'SessionCreated',
      data: { workspaceId, sessionId, kind: 'chat', mode, title: title ?? null, settings },
    },
    ...(text === undefined ? [] : [messageQueued({ id: sessionId, workspaceId }, newId(), text, imageIds)]),
  ];
  return (
    refuseImages(state.must('hosts', workspace.host), settings, imageIds) ??
    refuseAppsMode(actor, workspace.settings, settings) ??
    refuseUnknownAgent(state.must('hosts', workspace.host), settings) ??
    accept(outcomes, () => sessionId)
  );
}

export const sessionDeciders: Deciders = {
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
