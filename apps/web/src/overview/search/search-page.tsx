import { EmptyState, Stack, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconSearch, IconSearchOff } from '@tabler/icons-react';
import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { useState } from 'react';
import { counted, LIMITS } from '#events';
import { read } from '../../engine/api/request';
import { List, ShowMore } from '../../engine/controls/list';
import { Loaded } from '../../engine/controls/loaded';
import { PageBody, PageHeader } from '../page/page';
import { Hit } from './hit';

const PAGE_SIZE = 30;
const REST_MS = 200;

export function SearchPage() {
  const { q = '' } = useSearch({ from: '/shell/search' });
  const navigate = useNavigate();
  // The URL follows a keystroke too late to be the box's state while it is typed in.
  const [typed, setTyped] = useState<string | null>(null);
  const [words] = useDebouncedValue(q.trim(), REST_MS);
  const type = (text: string) => {
    setTyped(text);
    void navigate({ to: '/search', search: { q: text || undefined }, replace: true });
  };

  return (
    <>
      <PageHeader title="Search" />
      <PageBody>
        <TextInput
          aria-label="Search all conversations"
          placeholder="Search all conversations"
          description="Finds messages and command output that contain every word. Put a phrase in double quotes."
          autoFocus
          maxLength={LIMITS.title}
          leftSection={<IconSearch size={14} />}
          value={typed ?? q}
          onChange={(event) => type(event.currentTarget.value)}
          onBlur={() => setTyped(null)}
        />
        {words && <Hits words={words} />}
      </PageBody>
    </>
  );
}

function Hits({ words }: { words: string }) {
  const query = useInfiniteQuery({
    queryKey: ['search', words],
    queryFn: ({ pageParam }) =>
      read('GET /search', { query: { q: words, output: true, before: pageParam, limit: PAGE_SIZE } }),
    initialPageParam: Number.MAX_SAFE_INTEGER,
    getNextPageParam: (page) => page.next,
    placeholderData: keepPreviousData,
    // No event tells this page of what is said elsewhere.
    staleTime: 0,
  });
  return (
    <Loaded query={query}>
      {({ pages }) => {
        const hits = pages.flatMap(({ items }) => items);
        if (hits.length === 0) {
          return (
            <EmptyState
              size="sm"
              icon={<IconSearchOff />}
              title="No message matches"
              description="Only whole words are found, and very common ones such as “the” are left out."
            />
          );
        }
        const total = query.hasNextPage
          ? `More than ${hits.length} messages`
          : counted(hits.length, 'message');
        return (
          <Stack gap="md" aria-busy={query.isPlaceholderData}>
            <List title={`${total}, newest first`}>
              {hits.map((hit) => (
                <Hit key={hit.position} hit={hit} />
              ))}
            </List>
            <ShowMore query={query} />
          </Stack>
        );
      }}
    </Loaded>
  );
}
