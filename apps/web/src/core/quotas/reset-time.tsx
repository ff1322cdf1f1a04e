import { Text } from '@mantine/core';
import { Countdown } from '../live/countdown';

/** Leads the sentence that says why work waits. */
export function ResetTime({ until }: { until: string | null }) {
  if (!until) return null;
  return (
    <Text component="span" inherit fw={500}>
      Next reset <Countdown to={until} />.{' '}
    </Text>
  );
}
