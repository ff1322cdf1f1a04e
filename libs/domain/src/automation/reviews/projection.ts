import type { ReviewView } from '#events';
import { put, update, type Projector } from '../../engine/projector.js';
import type { State } from '../../engine/state.js';

export interface ReviewRow extends ReviewView {
  /** The reviewer's session. */
  id: string;
  position: number;
  workspaceId: string;
}

declare module '../../engine/tables.js' {
  interface Rows {
    reviews: ReviewRow;
  }
}

export const reviewIds = ({ workspaceId, id }: ReviewRow) => ({ workspaceId, sessionId: id });

export const reviewViewOf = ({ status, verdict, findingsAdded, forLoop }: ReviewRow): ReviewView => ({
  status,
  verdict,
  findingsAdded,
  forLoop,
});

export const ownersOpenReviews = (state: State, workspaceId: string): ReviewRow[] =>
  state.find('reviews', { workspaceId, status: 'open' }).filter(({ forLoop }) => !forLoop);

export const reviewProjector: Projector = {
  ReviewOpened: ({ position, data: { sessionId, ...opened } }) =>
    put('reviews', {
      ...opened,
      id: sessionId,
      position,
      status: 'open',
      verdict: null,
      findingsAdded: false,
    }),
  VerdictGiven: ({ data }, state) =>
    update(state, 'reviews', data.sessionId, { verdict: data.verdict, findingsAdded: false }),
  ReviewCompleted: ({ data }, state) => update(state, 'reviews', data.sessionId, { status: 'completed' }),
  ReviewDropped: ({ data }, state) => update(state, 'reviews', data.sessionId, { status: 'dropped' }),
  FindingsAdded: ({ data }, state) => update(state, 'reviews', data.sessionId, { findingsAdded: true }),
};
