import { keepEnds, shorten, type Outcome, type Request } from '#events';
import { accept, refuse, type Context, type Deciders } from '../../engine/decision.js';

/** However JSON escapes them, both ends fit in one event. */
const CONTENT_END = 35_000;

interface Failure {
  requestId: string;
  source: string;
  request: Request;
  workspaceId: string | undefined;
  error: string;
}

export const requestParked = ({ request, error, ...sent }: Failure, { newId }: Context): Outcome => ({
  type: 'RequestParked',
  data: {
    ...sent,
    parkedId: newId(),
    requestType: request.type,
    error: shorten(error, 2000),
    content: keepEnds(JSON.stringify(request.data), CONTENT_END),
  },
});

export const parkingDeciders: Deciders = {
  ParkedDismissalRequested: (state, data) =>
    state.get('parkedRequests', data.parkedId)
      ? accept([{ type: 'ParkedRequestDismissed', data }])
      : refuse('parked_not_found'),
};
