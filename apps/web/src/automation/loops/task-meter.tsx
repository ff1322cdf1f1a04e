import { Box } from '@mantine/core';
import { LOOP_STATES, type Loop } from './looks';
import classes from './loops.module.css';

/** Goes beside the same numbers in words. */
export function TaskMeter({ loop: { tasks, state } }: { loop: Loop }) {
  return (
    <Box
      component="span"
      aria-hidden
      data-tone={LOOP_STATES[state].tone}
      className={classes.meter}
      style={{ '--share': `${(100 * tasks.done) / (tasks.total || 1)}%` }}
    />
  );
}
