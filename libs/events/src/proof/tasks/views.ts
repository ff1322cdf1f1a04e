import { z } from 'zod';
import { text, time, title } from '../../engine/fields.js';

export const taskStatus = z.enum(['pending', 'in_progress', 'verifying', 'done']);
export type TaskStatus = z.infer<typeof taskStatus>;

export const taskRole = z.enum(['work', 'finalization']);
export type TaskRole = z.infer<typeof taskRole>;

/** What the claimant says that it checked. */
export const verification = z.strictObject({
  method: text.describe('How the work was checked, such as "unit tests".'),
  summary: text.describe('What the checks showed.'),
  checks: z
    .array(z.strictObject({ name: title, status: z.enum(['passed', 'failed', 'not_run']) }))
    .min(1)
    .max(200),
});
export type Verification = z.infer<typeof verification>;

export const taskView = z.object({
  id: z.string(),
  workspaceId: z.string(),
  title: z.string(),
  description: z.string(),
  key: z.string().nullable(),
  status: taskStatus,
  role: taskRole,
  isAcceptanceCriterion: z.boolean(),
  /** Its place in the list, from 0. */
  sortOrder: z.int(),
  /** An agent may delete or reword only a task that an agent wrote. */
  writtenByAgent: z.boolean(),
  verification: verification.nullable(),
  /** For a done task: `checked` if Reprise saw one of the owner's checks pass on it, else only `reported`. */
  evidence: z.enum(['checked', 'reported']).nullable(),
  /** Why its last claim failed. */
  failure: z.string().nullable(),
  /** The run behind its evidence or its failure. */
  checkRunId: z.string().nullable(),
  createdAt: time,
});
export type TaskView = z.infer<typeof taskView>;
