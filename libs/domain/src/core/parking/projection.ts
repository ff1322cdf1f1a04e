import type { ParkedView } from '#events';
import { put, remove, type Projector } from '../../engine/projector.js';

export interface ParkedRow extends ParkedView {
  position: number;
  workspaceId: string | null;
}

declare module '../../engine/tables.js' {
  interface Rows {
    parkedRequests: ParkedRow;
  }
}

export const parkedViewOf = ({ position: _, workspaceId, ...view }: ParkedRow): ParkedView => view;

export const parkingProjector: Projector = {
  RequestParked: ({ position, time, data: { parkedId, workspaceId = null, ...parked } }) =>
    put('parkedRequests', { ...parked, id: parkedId, position, workspaceId, parkedAt: time }),
  ParkedRequestDismissed: ({ data }) => remove('parkedRequests', data.parkedId),
};
