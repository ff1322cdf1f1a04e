import { z } from 'zod';
import { chatChoice } from '../../core/sessions/requests.js';
import { messageRecipient } from '../../core/sessions/views.js';
import { argument, id, text } from '../../engine/fields.js';
import { operationView, updateSource } from './views.js';

const inWorkspace = z.strictObject({ workspaceId: id });

export const newCommit = z.strictObject({
  message: argument(text),
  /** Confirms that files with conflict markers are to be committed as they are. */
  allowConflictMarkers: z.boolean().optional(),
});
export type NewCommit = z.infer<typeof newCommit>;

export const localMerge = z.strictObject({
  confirm: z.literal(true, 'must be true, since a merge changes your own checkout'),
});
export type LocalMerge = z.infer<typeof localMerge>;

export const gitRequests = {
  CommitRequested: newCommit.extend(inWorkspace.shape),
  PushRequested: inWorkspace,
  BranchUpdateRequested: inWorkspace.extend({ from: updateSource.optional() }),
  ConflictHandoverRequested: inWorkspace.extend(chatChoice.shape),
  LocalMergeRequested: localMerge.extend(inWorkspace.shape),
};

export const gitResults = {
  CommitRequested: operationView,
  PushRequested: operationView,
  BranchUpdateRequested: operationView,
  ConflictHandoverRequested: messageRecipient,
  LocalMergeRequested: operationView,
};
