import { z } from 'zod';
import { id } from '../../engine/fields.js';
import { operationView } from '../git/views.js';

export const rewind = z.strictObject({
  turnId: id,
  /** The files as that turn left them, or as it found them. */
  to: z.enum(['after', 'before']).optional(),
});
export type Rewind = z.infer<typeof rewind>;

export const rewindRequests = {
  RewindRequested: rewind.extend({ workspaceId: id }),
  RewindUndoRequested: z.strictObject({ workspaceId: id }),
};

export const rewindResults = {
  RewindRequested: operationView,
  RewindUndoRequested: operationView,
};
