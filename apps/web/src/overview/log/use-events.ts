import { skipToken, useInfiniteQuery, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { LIMITS, type EventsQuery, type Page, type StoredEvent } from '#events';
import { LOG_KEY } from '../../engine/api/keys';
import { REREAD_MS } from '../../engine/api/query-client';
import { read } from '../../engine/api/request';
import { LOG_PAGES_KEY } from './keys';

interface Filter {
  workspaceId?: string;
  type?: string;
  transcript: boolean;
}
type Events = Page<StoredEvent>;

const readEvents = (filter: Filter, page: Partial<Pick<EventsQuery, 'before' | 'after' | 'limit'>>) =>
  read('GET /events', { query: { ...filter, ...page } });

async function catchUp(filter: Filter, known: Events): Promise<Events> {
  const page = await readEvents(filter, { after: known.position, limit: LIMITS.maxPageSize });
  const all = { items: [...known.items, ...page.items], position: page.next ?? page.position };
  return page.next === undefined ? all : catchUp(filter, all);
}

/** The log, newest first and live. Only a deletion changes an event, so until then none is read twice. */
export function useEvents(filter: Filter) {
  const older = useInfiniteQuery({
    queryKey: [LOG_PAGES_KEY, filter],
    queryFn: ({ pageParam }) => readEvents(filter, { before: pageParam }),
    initialPageParam: Number.MAX_SAFE_INTEGER,
    getNextPageParam: (page) => page.next,
    staleTime: 'static',
    // Coming back to a failed page must not read every page again.
    refetchInterval: ({ state }) => (state.error && !state.data ? REREAD_MS : false),
  });
  const pages = older.data?.pages;
  const position = pages?.[0]?.position;
  const newer = useQuery({
    queryKey: [LOG_KEY, filter, position],
    queryFn:
      position === undefined
        ? skipToken
        : ({ client, queryKey }) =>
            catchUp(filter, client.getQueryData<Events>(queryKey) ?? { items: [], position }),
    structuralSharing: false,
    // The socket carries a transcript only for a conversation on screen.
    refetchInterval: ({ state }) => (filter.transcript || state.error ? REREAD_MS : false),
  }).data?.items;

  const data = useMemo(
    () => pages && [newer ?? [], ...pages.map(({ items }) => items)].flatMap((items) => items.toReversed()),
    [pages, newer],
  );
  return { events: { ...older, data }, older };
}
