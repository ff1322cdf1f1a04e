import { z } from 'zod';
import { id, text, title } from '../../engine/fields.js';
import { questionView } from './views.js';

export const newQuestion = z.strictObject({
  question: text
    .max(10_000)
    .describe('The question, with all that the owner needs to answer it without reading the conversation.'),
  options: z.array(title).max(10).optional().describe('Answers to offer as buttons.'),
});

export const questionAnswer = z.strictObject({ answer: text.max(50_000) });
export type QuestionAnswer = z.infer<typeof questionAnswer>;

export const questionRequests = {
  QuestionRequested: newQuestion.extend({ sessionId: id }),
  QuestionAnswerRequested: questionAnswer.extend({ workspaceId: id, questionId: id }),
};

export const questionResults = {
  QuestionRequested: z.object({ questionId: z.string() }),
  QuestionAnswerRequested: questionView,
};
