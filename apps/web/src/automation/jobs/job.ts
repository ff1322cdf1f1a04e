import type {
  AgentChoice,
  ForgeQuery,
  IssueSummary,
  LoopLimits,
  LoopView,
  LoopStart,
  PermissionMode,
  SettingsChange,
} from '#events';
import { filledChecks, safeguardsIn, type Safeguards } from '../../proof/checks/safeguards';
import { chosenLimits, type TypedLimits } from '../loops/limit-fields';

/** Only what the owner chose. */
export interface JobChoices extends Partial<Safeguards> {
  goal?: string;
  permissionMode?: PermissionMode;
  limits?: TypedLimits;
  /** Null for none. */
  parallel?: number | null;
  land?: boolean;
  /** Null for none. */
  pullRequest?: LoopView['pullRequest'];
  /** The one that the goal was read from. */
  issue?: IssueSummary;
  /** Null for none. */
  finalReview?: SettingsChange | null;
  /** Null for none. */
  fallback?: AgentChoice | null;
  /** With its agent, so that it lapses when another is chosen. */
  brainstorm?: Pick<AgentChoice, 'agent' | 'model'>;
}

/** What the form shows until the owner chooses otherwise. A permission mode is never among it. */
export interface JobDefaults extends Safeguards {
  goal: string;
  limits: LoopLimits;
  parallel: number | null;
  land: boolean;
  pullRequest: LoopView['pullRequest'];
  /** Where an issue is looked up. */
  folder: ForgeQuery;
  /** Only a branch of its own can have lanes, and land. */
  hasBranch: boolean;
  finalReview: SettingsChange | null;
  fallback: AgentChoice | null;
  /** The agent that takes the job. */
  agent: string;
}

export const brainstormModelOf = ({ agent }: JobDefaults, { brainstorm }: JobChoices): string | null =>
  brainstorm?.agent === agent ? brainstorm.model : null;

export function safeguardsOf(defaults: Safeguards, job: JobChoices): Safeguards {
  const chosen = safeguardsIn({ ...defaults, ...job });
  return { ...chosen, checks: filledChecks(chosen.checks) };
}

/** A goal that no longer names it is not for it. */
export const issueOf = ({ issue, goal }: JobChoices): IssueSummary | undefined =>
  issue && goal?.includes(issue.url) ? issue : undefined;

export function loopStartOf(defaults: JobDefaults, job: JobChoices): LoopStart {
  const {
    goal = defaults.goal,
    limits = {},
    finalReview = defaults.finalReview,
    fallback = defaults.fallback,
    parallel = defaults.parallel,
    land = defaults.land,
    pullRequest = defaults.pullRequest,
  } = job;
  const issue = issueOf(job);
  return {
    goal: goal.trim() || undefined,
    limits: chosenLimits(defaults.limits, limits),
    finalReview: finalReview ?? undefined,
    fallback: fallback ?? undefined,
    ...(defaults.hasBranch && {
      parallel: parallel ?? undefined,
      land: land || undefined,
      pullRequest: pullRequest ?? undefined,
    }),
    issues: issue && [{ number: issue.number, url: issue.url }],
    brainstormModel: brainstormModelOf(defaults, job) ?? undefined,
  };
}

/** Where work that has just started is watched. */
export const linkToNewWork = (workspaceId: string, besideTasks: boolean) =>
  ({
    to: '/workspaces/$workspaceId',
    params: { workspaceId },
    search: { panel: besideTasks ? 'tasks' : undefined },
  }) as const;
