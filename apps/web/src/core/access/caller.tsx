import { usePrefetchQuery, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { read } from '../../engine/api/request';
import { Loaded } from '../../engine/controls/loaded';
import { currentToken } from '../../engine/api/token';
import { CallerRole } from '../../engine/api/role';
import { overviewQuery } from '../live/overview-query';

/** Shows nothing until it is known what the token may do. */
export function WithCaller({ children }: { children: ReactNode }) {
  // Every page needs it, so it need not wait its turn.
  usePrefetchQuery(overviewQuery);
  const caller = useQuery({
    queryKey: ['caller', currentToken()],
    queryFn: () => read('GET /me'),
    staleTime: 'static',
  });
  return <Loaded query={caller}>{({ role }) => <CallerRole value={role}>{children}</CallerRole>}</Loaded>;
}
