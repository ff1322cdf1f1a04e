import { z } from 'zod';
import { ofSession } from '../../core/sessions/outcomes.js';
import { verdict } from './views.js';

export const reviewOutcomes = {
  ReviewOpened: ofSession.extend({ forLoop: z.boolean() }),
  VerdictGiven: ofSession.extend({ verdict }),
  ReviewCompleted: ofSession,
  ReviewDropped: ofSession,
  FindingsAdded: ofSession,
};
