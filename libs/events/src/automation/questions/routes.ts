import { pageOf, pageQuery } from '../../engine/pages.js';
import { questionAnswer } from './requests.js';
import { questionView } from './views.js';

export const questionRoutes = {
  'GET /workspaces/:id/questions': { query: pageQuery, answer: pageOf(questionView) },
  'POST /workspaces/:id/questions/:questionId/answer': { body: questionAnswer, answer: questionView },
};
