import type { Request, RequestType } from '#events';
import { DECIDERS } from './features.js';
import { refuse, type Context, type Decider, type Decision } from './engine/decision.js';
import type { State } from './engine/state.js';

/** The workspace that a request is about, if it names one that exists. */
export function workspaceIdOf(state: State, { data }: Request): string | undefined {
  const id =
    'sessionId' in data
      ? state.get('sessions', data.sessionId)?.workspaceId
      : 'workspaceId' in data
        ? data.workspaceId
        : undefined;
  if (id !== undefined) return state.get('workspaces', id)?.id;
  const [only, ...others] =
    'branch' in data && data.branch ? state.find('workspaces', { branch: data.branch, archived: false }) : [];
  return others.length === 0 ? only?.id : undefined;
}

/** Unknown ids are refused here, so a decider may take its session or workspace for granted. */
export function decide(state: State, request: Request, context: Context): Decision {
  if (workspaceIdOf(state, request) === undefined) {
    if ('sessionId' in request.data) return refuse('session_not_found');
    if ('workspaceId' in request.data) return refuse('workspace_not_found');
  }
  const decider = DECIDERS[request.type] as Decider<RequestType> | undefined;
  return decider ? decider(state, request.data, context) : refuse('unknown_type');
}
