import type { QuestionView } from '#events';
import { put, update, type Projector } from '../../engine/projector.js';
import type { State } from '../../engine/state.js';

export interface QuestionRow extends QuestionView {
  position: number;
  inLoop: boolean;
}

declare module '../../engine/tables.js' {
  interface Rows {
    questions: QuestionRow;
  }
}

export const openQuestions = (state: State, workspaceId: string): QuestionRow[] =>
  state.find('questions', { workspaceId, state: 'open' });

export const hasOpenQuestion = (
  state: State,
  { id, workspaceId }: { id: string; workspaceId: string },
): boolean => openQuestions(state, workspaceId).some(({ sessionId }) => sessionId === id);

export const questionViewOf = ({ position: _, inLoop, ...view }: QuestionRow): QuestionView => view;

export const questionProjector: Projector = {
  QuestionAsked: ({ position, time, data: { questionId, ...asked } }) =>
    put('questions', { ...asked, id: questionId, position, state: 'open', answer: null, createdAt: time }),
  QuestionAnswered: ({ data }, state) =>
    update(state, 'questions', data.questionId, { state: 'answered', answer: data.answer }),
  QuestionDropped: ({ data }, state) => update(state, 'questions', data.questionId, { state: 'dropped' }),
};
