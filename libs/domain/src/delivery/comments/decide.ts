import { LIMITS, type CommentView, type Outcome } from '#events';
import { accept, refuse, type Deciders } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { tellAgent } from '../../automation/instructions/tell-agent.js';
import { commentViewOf } from './projection.js';

type Remark = Pick<CommentView, 'id' | 'path' | 'side' | 'line' | 'quote' | 'text'>;

function messageOf(comments: Remark[]): string {
  const remarks = comments
    .toSorted((a, b) => (a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1))
    .map(({ path, side, line, quote, text }) => {
      const where = `${path}:${line}${side === 'old' ? ' (a line as it was before the change)' : ''}`;
      return `${where}\n${quote.trim() ? `> ${quote.trim()}\n` : ''}\n${text}`;
    });
  return `I have read your changes. Address each of these comments, and say what you did. Lines may have moved, so go by the quoted text.\n\n${remarks.join('\n\n---\n\n')}`;
}

function keep(state: State, workspaceId: string, comment: Remark, outcome: Outcome) {
  const others = state.find('comments', { workspaceId }).filter(({ id }) => id !== comment.id);
  return messageOf([...others, comment]).length > LIMITS.text
    ? refuse('too_many_comments')
    : accept([outcome], (after) => commentViewOf(after.must('comments', comment.id)));
}

export const commentDeciders: Deciders = {
  CommentRequested(state, { workspaceId, side = 'new', quote = '', turnId = null, ...given }, { newId }) {
    const [id, comment] = [newId(), { ...given, side, quote, turnId }];
    return keep(
      state,
      workspaceId,
      { id, ...comment },
      { type: 'CommentAdded', data: { workspaceId, commentId: id, ...comment } },
    );
  },

  CommentEditRequested(state, data) {
    const comment = state.get('comments', data.commentId);
    if (comment?.workspaceId !== data.workspaceId) return refuse('comment_not_found');
    return keep(state, data.workspaceId, { ...comment, text: data.text }, { type: 'CommentEdited', data });
  },

  CommentRemovalRequested: (state, data) =>
    state.get('comments', data.commentId)?.workspaceId === data.workspaceId
      ? accept([{ type: 'CommentRemoved', data }])
      : refuse('comment_not_found'),

  CommentsSendRequested(state, { workspaceId, chatId }, context) {
    const comments = state.find('comments', { workspaceId });
    if (comments.length === 0) return refuse('no_comments');
    const sent: Outcome = {
      type: 'CommentsSent',
      data: { workspaceId, commentIds: comments.map(({ id }) => id) },
    };
    return tellAgent(state, workspaceId, messageOf(comments), [sent], context, chatId);
  },
};
