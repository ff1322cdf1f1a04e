import { Center, EmptyState } from '@mantine/core';
import { IconMessage } from '@tabler/icons-react';
import { useState, useSyncExternalStore } from 'react';
import { InlineError } from '../controls/inline-error';
import { Failure, Loading } from '../controls/loaded';
import { EntryList } from './entry-list';
import { TranscriptFeed } from './transcript-feed';

export function Transcript({ sessionId }: { sessionId: string }) {
  const [feed] = useState(() => new TranscriptFeed(sessionId));
  const { entries, hasOlder, error } = useSyncExternalStore(feed.subscribe, () => feed.snapshot);

  if (!entries) return error ? <Failure error={error} onRetry={() => void feed.sync()} /> : <Loading />;
  if (entries.length === 0) {
    return (
      <Center flex={1} p="md">
        <EmptyState size="sm" icon={<IconMessage />} title="Nothing has been said yet" />
      </Center>
    );
  }
  return (
    <>
      <EntryList entries={entries} onTop={hasOlder ? feed.loadOlder : null} />
      {error && (
        <Center p={4}>
          <InlineError error={error} />
        </Center>
      )}
    </>
  );
}
