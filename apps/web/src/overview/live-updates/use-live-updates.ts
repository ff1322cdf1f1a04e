import { useDidUpdate } from '@mantine/hooks';
import { useEffect, useState } from 'react';
import { useQuotas } from '../../core/quotas/use-quotas';
import { connection } from '../../core/live/connection';
import { refreshAll } from '../../engine/api/refresh';
import { refreshAfter } from './refresh-after';

/** Keeps the page live from the position of its first read. Mount whatever else reads beneath the caller. */
export function useLiveUpdates(position: number): void {
  const [first] = useState(position);
  useEffect(() => connection.open(first, refreshAfter), [first]);
  // A limit ends by the clock, with no event. The overview is polled, and the other views follow it.
  useDidUpdate(() => void refreshAll(), [JSON.stringify(useQuotas())]);
}
