import { useInterval } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { duration } from '../../engine/controls/amounts';
import { overviewQuery } from './overview-query';

function span(seconds: number): string {
  const hours = Math.floor(seconds / 3600);
  return hours < 24 ? duration(seconds) : `${Math.floor(hours / 24)}d ${hours % 24}h`;
}

/** "in 4m 10s", by the server's clock. */
export function Countdown({ to }: { to: string }) {
  const { data, dataUpdatedAt } = useQuery(overviewQuery);
  const [now, setNow] = useState(Date.now);
  useInterval(() => setNow(Date.now()), 1000, { autoInvoke: true });
  const serverLead = data ? Date.parse(data.now) - dataUpdatedAt : 0;
  const seconds = (Date.parse(to) - now - serverLead) / 1000;
  return (
    <time role="timer" style={{ whiteSpace: 'nowrap' }} dateTime={to} title={new Date(to).toLocaleString()}>
      {seconds > 0 ? `in ${span(seconds)}` : 'now'}
    </time>
  );
}
