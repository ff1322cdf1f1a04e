import { counted, type LandingView, type Outcome, type OutcomeData, type TaskLane } from '#events';
import { tailOf } from './check-news.js';
import type { News } from './news.js';

const STAGES: Record<TaskLane['stage'], string> = {
  working: 'Working',
  checking: 'Checking',
  landing: 'Landing',
  landed: 'Landed',
  stuck: 'Stuck',
};

/** A task's start has a line of its own. */
export function describeLaneStep(
  { lane, iteration }: OutcomeData<'LaneStepped'>,
  title: string,
): News | undefined {
  const details = lane.detail === null ? [] : [lane.detail];
  if (iteration !== undefined) return [`Iteration ${iteration}, in a lane: ${title}`, ...details];
  return lane.stage === 'working' && lane.detail === null
    ? undefined
    : [`  ${STAGES[lane.stage]}: ${title}`, ...details];
}

export function describeLandingStep({ type, data }: Outcome): News | undefined {
  if (type === 'LandingQueued') return [`Queued ${data.commit.slice(0, 7)} to land`];
  if (type === 'LandingStarted') return ['  Checking the merged commit'];
  if (type === 'LandingRequeued')
    return [`  ${data.batchLimit ? 'Its batch failed, and is halved' : 'It will be tried again'}`];
  if (type === 'LandingHeld') return [`  ${data.detail}`, ...data.files];
  if (type === 'BranchLanded') return [`Landed on ${data.into} as ${data.to.slice(0, 7)}`, data.detail];
  if (type !== 'LandingSetBack' && type !== 'LandingFailed') return undefined;
  const what = type === 'LandingFailed' ? 'It could not land' : 'Back to the agent';
  return [`  ${what}: ${data.detail}`, ...data.files, ...tailOf(data.output)];
}

export function describeLanding({ status, into, landed, rounds, detail, files }: LandingView): string[] {
  const headlines = {
    queued: `Queued for ${into}.`,
    checking: `Being checked, merged with ${into}.`,
    fixing: `Back with its agent, ${counted(rounds, 'round')} so far.`,
    landed: `Landed on ${into} as ${landed?.to.slice(0, 7)}.`,
    failed: `It could not land on ${into}.`,
  };
  return [headlines[status], ...(detail ? [detail] : []), ...files];
}
