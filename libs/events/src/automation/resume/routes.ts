import { resumeAll, resumeResults } from './requests.js';
import { resumeAnswer, resumeRunView } from './views.js';

export const resumeRoutes = {
  'POST /sessions/:id/continue': { answer: resumeResults.ContinueRequested },
  'POST /sessions/resume-all': { body: resumeAll, answer: resumeAnswer },
  'GET /resume-runs/:id': { answer: resumeRunView },
  'DELETE /resume-runs/:id': { answer: resumeRunView },
};
