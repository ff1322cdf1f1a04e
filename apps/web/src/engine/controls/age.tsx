import { Text } from '@mantine/core';
import { useInterval } from '@mantine/hooks';
import { useState } from 'react';

function shortAge(minutes: number): string {
  if (minutes < 1) return 'now';
  if (minutes < 60) return `${Math.floor(minutes)}m`;
  return minutes < 24 * 60 ? `${Math.floor(minutes / 60)}h` : `${Math.floor(minutes / (24 * 60))}d`;
}

export function Age({ time }: { time: string }) {
  const [now, setNow] = useState(Date.now);
  useInterval(() => setNow(Date.now()), 30_000, { autoInvoke: true });
  const then = new Date(time);
  return (
    <Text component="time" dateTime={time} title={then.toLocaleString()} size="xs" c="dimmed" flex="none">
      {shortAge((now - then.getTime()) / 60_000)}
    </Text>
  );
}
