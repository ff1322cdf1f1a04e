import { usePrefetchQuery, useQuery } from '@tanstack/react-query';
import { createContext, use, type ReactNode } from 'react';
import type { CallerView, Role } from '#events';
import { overviewQuery } from '../api/queries';
import { read } from '../api/request';
import { Loaded } from '../controls/loaded';
import { currentToken } from './token';

const CallerRole = createContext<Role>('viewer');

export const useRole = (): Role => use(CallerRole);

/** Shows nothing until it is known what the token may do. */
export function WithCaller({ children }: { children: ReactNode }) {
  // Every page needs it, so it need not wait its turn.
  usePrefetchQuery(overviewQuery);
  const caller = useQuery({
    queryKey: ['caller', currentToken()],
    queryFn: () => read<CallerView>('/me'),
    staleTime: 'static',
  });
  return <Loaded query={caller}>{({ role }) => <CallerRole value={role}>{children}</CallerRole>}</Loaded>;
}
