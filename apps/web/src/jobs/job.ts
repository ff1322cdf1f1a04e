import type { LoopLimits, LoopStart, PermissionMode, SettingsChange } from '#events';
import { filledChecks, type Safeguards } from '../checks/check-fields';
import { chosenLimits, type TypedLimits } from '../loops/limit-fields';

/** Only what the owner chose. */
export interface JobChoices extends Partial<Safeguards> {
  goal?: string;
  permissionMode?: PermissionMode;
  limits?: TypedLimits;
  /** Null for none. */
  finalReview?: SettingsChange | null;
}

/** What the form shows until the owner chooses otherwise. A permission mode is never among it. */
export interface JobDefaults extends Safeguards {
  goal: string;
  limits: LoopLimits;
  finalReview: SettingsChange | null;
}

export function safeguardsOf(defaults: Safeguards, job: JobChoices): Safeguards {
  const { checks = defaults.checks, protectedPaths = defaults.protectedPaths } = job;
  return { checks: filledChecks(checks), protectedPaths };
}

export function loopStartOf(
  defaults: JobDefaults,
  { goal = defaults.goal, limits = {}, finalReview = defaults.finalReview }: JobChoices,
): LoopStart {
  return {
    goal: goal.trim() || undefined,
    limits: chosenLimits(defaults.limits, limits),
    finalReview: finalReview ?? undefined,
  };
}

/** Where work that has just started is watched. */
export const watching = (workspaceId: string, besideTasks: boolean) =>
  ({
    to: '/workspaces/$workspaceId',
    params: { workspaceId },
    search: { panel: besideTasks ? 'tasks' : undefined },
  }) as const;
