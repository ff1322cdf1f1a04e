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

/** A test that the claimant took away on purpose. */
export const testRemoval = z.strictObject({
  name: title.describe('The test’s name or title, or a file for all the tests that were in it.'),
  reason: title.describe('Why it is no longer needed. The owner reads this.'),
});
export type TestRemoval = z.infer<typeof testRemoval>;

/** How a task of a parallel job stands in its lane. */
export const taskLane = z.object({
  /** The lane's own workspace. */
  id: z.string(),
  stage: z.enum(['working', 'checking', 'landing', 'landed', 'stuck']),
  /** Its latest conversation. */
  sessionId: z.string().nullable(),
  /** What it waits for, as a sentence. */
  detail: z.string().nullable(),
  /** Once it has left its lane, git shows its work as `from...to`. */
  range: z.object({ from: z.string(), to: z.string() }).nullable(),
});
export type TaskLane = z.infer<typeof taskLane>;

export const taskView = z.object({
  id: z.string(),
  workspaceId: z.string(),
  title: z.string(),
  description: z.string(),
  key: z.string().nullable(),
  status: taskStatus,
  role: taskRole,
  isAcceptanceCriterion: z.boolean(),
  /** The ids of the tasks that must be done first. */
  dependsOn: z.array(z.string()),
  /** What it stood under in its list. */
  heading: z.string().nullable(),
  /** Null while it waits, and outside a parallel job. */
  lane: taskLane.nullable(),
  /** Its place in the list, from 0. */
  sortOrder: z.int(),
  /** An agent may delete or reword only a task that an agent wrote. */
  writtenByAgent: z.boolean(),
  verification: verification.nullable(),
  /** A command of the owner's that must pass for this task. */
  check: z.string().nullable(),
  /** For a done task: `checked` if Reprise saw something pass that speaks for it, else only `reported`. */
  evidence: z.enum(['checked', 'reported']).nullable(),
  /** What the checks showed for that evidence, such as "2 tests fixed, 3 still fail". */
  why: z.string().nullable(),
  /** Why it was reopened, such as a claim that failed. */
  failure: z.string().nullable(),
  /** The run behind its evidence or its failure. */
  checkRunId: z.string().nullable(),
  createdAt: time,
});
export type TaskView = z.infer<typeof taskView>;

const listedTask = z.object({
  /** Where it stands in the text, such as "line 3". */
  place: z.string(),
  title: z.string(),
  description: z.string(),
  /** The headings that it stands under. */
  heading: z.string().optional(),
  /** The places in the list, from 0, of the tasks that it needs. */
  after: z.array(z.int()),
});
export type ListedTask = z.infer<typeof listedTask>;

/** What was understood of a list. */
export const readList = z.object({
  tasks: z.array(listedTask),
  /** All that the text says beside its tasks. The agents are told it. */
  context: z.string(),
  /** What the owner might otherwise miss, a sentence each. */
  remarks: z.array(z.string()),
  /** Why it is no list at all. */
  problem: z.string().optional(),
});
export type ReadList = z.infer<typeof readList>;
