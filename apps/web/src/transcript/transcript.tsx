import { Center, EmptyState } from '@mantine/core';
import { IconMessage } from '@tabler/icons-react';
import { useState, useSyncExternalStore } from 'react';
import { InlineError } from '../controls/inline-error';
import { Failure, Loading } from '../controls/loaded';
import { EntryList } from './entry-list';
import type { Found } from './found';
import { TranscriptFeed } from './transcript-feed';

interface Props {
  sessionId: string;
  found?: Found;
}

/** It opens at its end, or at an entry that was found. From there it can leap to the end, past all between. */
export function Transcript({ sessionId, found: atFirst }: Props) {
  const [found, setFound] = useState(atFirst);
  return (
    <Stretch key={found?.position} sessionId={sessionId} found={found} onLeap={() => setFound(undefined)} />
  );
}

function Stretch({ sessionId, found, onLeap }: Props & { onLeap: () => void }) {
  const [feed] = useState(() => new TranscriptFeed(sessionId, found?.position));
  const { entries, hasOlder, hasNewer, error } = useSyncExternalStore(feed.subscribe, () => feed.snapshot);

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
      <EntryList
        entries={entries}
        found={found}
        onTop={hasOlder ? feed.loadOlder : null}
        onBottom={hasNewer ? feed.loadNewer : null}
        onLeap={onLeap}
      />
      {error && (
        <Center p={4}>
          <InlineError error={error} />
        </Center>
      )}
    </>
  );
}
