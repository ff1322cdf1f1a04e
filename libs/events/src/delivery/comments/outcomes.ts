import { z } from 'zod';
import { ofWorkspace } from '../../core/workspaces/outcomes.js';
import { commentView } from './views.js';

const ofComment = ofWorkspace.extend({ commentId: z.string() });

export const commentOutcomes = {
  CommentAdded: ofComment.extend(commentView.omit({ id: true, createdAt: true }).shape),
  CommentEdited: ofComment.extend({ text: z.string() }),
  CommentRemoved: ofComment,
  CommentsSent: ofWorkspace.extend({ commentIds: z.array(z.string()) }),
};
