import { z } from 'zod';
import { id } from '../../engine/fields.js';
import { operationView } from '../git/views.js';

export const rewindUndo = z.strictObject({
  /** Confirms what a refusal listed: later work that would be taken back, or files that cannot be saved. */
  force: z.boolean().optional(),
});
export type RewindUndo = z.infer<typeof rewindUndo>;

export const rewind = rewindUndo.extend({
  turnId: id,
  /** The files as that turn left them, or as it found them. */
  to: z.enum(['after', 'before']).optional(),
});
export type Rewind = z.infer<typeof rewind>;

export const rewindRequests = {
  RewindRequested: rewind.extend({ workspaceId: id }),
  RewindUndoRequested: rewindUndo.extend({ workspaceId: id }),
};

export const rewindResults = {
  RewindRequested: operationView,
  RewindUndoRequested: operationView,
};
