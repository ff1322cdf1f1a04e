import type { PromptResponse } from '@agentclientprotocol/sdk';
import type { AgentProfile } from '#agents';
import { isSlashCommand } from '#domain';
import type { TurnEnding } from '#events';
import { localTimeZone } from '#platform';
import { AgentGone } from '../agents/agent.js';
import { resetTimeIn } from '../quotas/reset-time.js';
import { causeOf, describeError } from './failure.js';
import { Stalled } from './watchdog.js';

export function endingOfAnswer(
  { stopReason }: PromptResponse,
  prompt: string,
  hasOutput: boolean,
): TurnEnding {
  if (stopReason === 'refusal')
    return { outcome: 'failed', cause: 'error', detail: 'The agent refused the request.' };
  // A slash command such as /compact may rightly say nothing.
  if (hasOutput || isSlashCommand(prompt)) return { outcome: 'completed' };
  return {
    outcome: 'failed',
    cause: 'empty',
    detail: 'The agent ended its turn without a word or a tool call.',
  };
}

export function endingOfError(
  error: unknown,
  wasPrompted: boolean,
  profile: AgentProfile | undefined,
  quotaMarginSeconds: number,
): TurnEnding {
  const detail = describeError(error);
  if (error instanceof Stalled) return { outcome: 'failed', cause: 'stalled', detail };
  const cause = error instanceof AgentGone ? undefined : causeOf(error);
  if (cause === 'auth') {
    const advice = profile?.login ?? 'Sign in to it on its host.';
    return { outcome: 'failed', cause, detail: `The agent is not signed in (${detail}). ${advice}` };
  }
  if (cause === 'quota') {
    const resetAt = resetTimeIn(detail, Date.now(), localTimeZone());
    const retryAt =
      resetAt === undefined ? undefined : new Date(resetAt + quotaMarginSeconds * 1000).toISOString();
    return { outcome: 'failed', cause, detail, retryAt };
  }
  if (!wasPrompted)
    return { outcome: 'failed', cause: 'start_failed', detail: `The agent could not start. ${detail}` };
  return cause
    ? { outcome: 'failed', cause, detail }
    : { outcome: 'interrupted', cause: 'agent_exited', detail };
}
