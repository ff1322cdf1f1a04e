import { z } from 'zod';
import { time } from '../../engine/fields.js';

export const questionView = z.object({
  id: z.string(),
  workspaceId: z.string(),
  sessionId: z.string(),
  /** The task that it parks. */
  taskId: z.string().nullable(),
  question: z.string(),
  options: z.array(z.string()),
  /** `dropped` when its task or its loop ended first. */
  state: z.enum(['open', 'answered', 'dropped']),
  answer: z.string().nullable(),
  createdAt: time,
});
export type QuestionView = z.infer<typeof questionView>;
