import { pageOf } from '../../engine/pages.js';
import { transcriptEntry, transcriptQuery } from './views.js';

export const transcriptRoutes = {
  'GET /sessions/:id/transcript': { query: transcriptQuery, answer: pageOf(transcriptEntry) },
};
