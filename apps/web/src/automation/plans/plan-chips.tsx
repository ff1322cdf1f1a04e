import { Button, CloseButton, Group, Loader, Stack, Text } from '@mantine/core';
import type { PlanAction, PlanView } from '#events';
import { isUnanswered } from '../../engine/api/request';
import { useAction } from '../../engine/api/use-action';
import { InlineError } from '../../engine/controls/inline-error';
import { Writes } from '../../engine/controls/writes';
import { isUnfinished } from './looks';
import classes from './plans.module.css';

/** "Try again" would be bad advice here: the same chip now stands for another stage. */
const OVERTAKEN = new Error('The answer was lost, but the plan has moved on. Look at it before you go on.');

/** Each press names the gate on screen, and the server alone judges it. */
export function PlanChips({ sessionId, plan }: { sessionId: string; plan: PlanView }) {
  const press = useAction((write, body: PlanAction) =>
    write('POST /sessions/:id/plan-action', { id: sessionId, body }),
  );
  const chip = (label: string, effect: string, action: PlanAction['action'], gate: string | null) => (
    <Button
      variant={action === 'go' ? 'filled' : 'default'}
      // Not `disabled`, which would drop the keyboard's place between two stages.
      aria-disabled={gate === null}
      data-disabled={gate === null || undefined}
      leftSection={
        press.isPending && press.variables.action === action && <Loader size={12} color="currentColor" />
      }
      onClick={() => gate !== null && press.mutate({ action, gate })}
    >
      <span>
        {label}: <span className={classes.effect}>{effect}</span>
      </span>
    </Button>
  );

  const lost = isUnanswered(press.error);
  const cancelling = press.variables?.action === 'cancel';
  const error = lost && !cancelling && press.variables?.gate !== plan.gate ? OVERTAKEN : press.error;
  const withChips = isUnfinished(plan) || (cancelling && (press.isPending || lost));
  if (!withChips && !error) return null;

  return (
    <Stack gap={6} className={classes.chips}>
      {error && (
        <Group justify="space-between" align="flex-start" wrap="nowrap">
          <InlineError error={error} />
          <CloseButton size="xs" aria-label="Dismiss the error" onClick={press.reset} />
        </Group>
      )}
      {withChips && (
        <Writes>
          <Group gap={6}>
            {chip('Go', effectOfGo(plan), 'go', plan.gate)}
            {chip('Go All', 'run every stage', 'go all', plan.gate)}
            {chip('Cancel', 'end the plan', 'cancel', plan.lastGate)}
            <Text size="xs" c="dimmed" ml={4} flex={1} truncate className={classes.hint}>
              {hintOf(plan)}
            </Text>
          </Group>
        </Writes>
      )}
    </Stack>
  );
}

function effectOfGo({ status, stages, currentStage }: PlanView): string {
  if (status !== 'awaiting') return 'run one stage';
  return `${stages[currentStage]?.status === 'failed' ? 'retry' : 'run'} stage ${currentStage + 1}`;
}

function hintOf({ status, runsAll, awaitsAnswer }: PlanView): string {
  if (awaitsAnswer) return 'Cancel drops the question.';
  if (status !== 'running') return '';
  return runsAll ? 'Running every stage that is left.' : 'Running this stage only.';
}
