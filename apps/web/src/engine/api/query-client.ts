import { QueryCache, QueryClient } from '@tanstack/react-query';
import { isGone, isUnanswered } from './request';

export const REREAD_MS = 2000;

export const queryClient = new QueryClient({
  queryCache: new QueryCache({
    // An answer outlives any other failed read, but what was deleted must leave the screen.
    onError: (error, query) => {
      if (isGone(error)) query.setState({ data: undefined });
    },
  }),
  defaultOptions: {
    queries: {
      // Events say when an answer is out of date.
      staleTime: Infinity,
      // Reprise is often on this very machine, where the browser's idea of "offline" means nothing.
      networkMode: 'always',
      // Polling stands in for retries, which would pause in a hidden tab and freeze the count in its title.
      retry: false,
      refetchInterval: ({ state }) => (isUnanswered(state.error) ? REREAD_MS : false),
      refetchIntervalInBackground: true,
    },
    mutations: { networkMode: 'always' },
  },
});
