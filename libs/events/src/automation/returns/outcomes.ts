import { z } from 'zod';
import { ofSession } from '../../core/sessions/outcomes.js';
import { returnKind } from './views.js';

/** `sessionId` is the session that reports. */
const ofReturn = ofSession.extend({ toSessionId: z.string() });
const delivered = ofReturn.extend({ turnId: z.string() });

export const returnOutcomes = {
  ReturnPromised: ofReturn.extend({ kind: returnKind, toWorkspaceId: z.string() }),
  ReviewReturned: delivered,
  SubagentReturned: delivered,
  ReturnDropped: ofReturn,
};
