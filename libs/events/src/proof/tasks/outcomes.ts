import { z } from 'zod';
import { ofWorkspace } from '../../core/workspaces/outcomes.js';
import { taskRole, testRemoval, verification } from './views.js';

export const ofTask = ofWorkspace.extend({ taskId: z.string() });

const reopenCause = z.enum([
  'requested',
  'renamed',
  'check_failed',
  'protected_changed',
  'stale',
  'tasks_changed',
  'instruction',
  'tree_changed',
  'checks_changed',
  'loop_started',
  'removal_unconfirmed',
  'checks_stopped',
  'not_landed',
  'not_pushed',
  'stuck',
  'lane_closed',
]);
export type ReopenCause = z.infer<typeof reopenCause>;

export const taskOutcomes = {
  TaskCreated: ofTask.extend({
    title: z.string(),
    description: z.string(),
    key: z.string().nullable(),
    role: taskRole,
    isAcceptanceCriterion: z.boolean(),
    sortOrder: z.int(),
    writtenByAgent: z.boolean(),
    check: z.string().optional(),
    dependsOn: z.array(z.string()).optional(),
    heading: z.string().optional(),
  }),
  /** What a list said beside its tasks. */
  TaskContextGiven: ofWorkspace.extend({ text: z.string() }),
  TaskDependenciesChosen: ofTask.extend({ dependsOn: z.array(z.string()) }),
  TaskRenamed: ofTask.extend({ title: z.string() }),
  TaskDescribed: ofTask.extend({ description: z.string() }),
  TaskCheckChosen: ofTask.extend({ check: z.string().nullable() }),
  TaskMoved: ofTask.extend({ sortOrder: z.int() }),
  CriterionFlagChanged: ofTask.extend({ isAcceptanceCriterion: z.boolean() }),
  TaskDeleted: ofTask.extend({ role: taskRole }),
  TaskStarted: ofTask,
  TaskPutBack: ofTask,
  VerificationReported: ofTask.extend({ verification }),
  /** Said to be done. Reprise has yet to check it. */
  TaskClaimed: ofTask.extend({
    commit: z.string().nullable(),
    removedTests: z.array(testRemoval).optional(),
  }),
  TaskCompleted: ofTask.extend({
    evidence: z.enum(['checked', 'reported']),
    why: z.string().optional(),
    checkRunId: z.string().nullable(),
    /** The files that it is done on. Null when a turn is still running, whose end then counts. */
    tree: z.string().nullable(),
  }),
  TaskReopened: ofTask.extend({
    cause: reopenCause,
    failure: z.string().nullable(),
    checkRunId: z.string().nullable(),
  }),
};
