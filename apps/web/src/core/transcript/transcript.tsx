import { Center, EmptyState } from '@mantine/core';
import { IconMessage } from '@tabler/icons-react';
import { useState, useSyncExternalStore } from 'react';
import { InlineError } from '../../engine/controls/inline-error';
import { Failure, Loading } from '../../engine/controls/loaded';
import type { CardFor } from './entry';
import { EntryList } from './entry-list';
import type { Found } from './found';
import { TranscriptFeed } from './transcript-feed';

interface Props {
  sessionId: string;
  cardFor: CardFor;
  found?: Found;
}

/** It opens at its end, or at an entry that was found. From there it can jump to the end, past all between. */
export function Transcript({ found: atFirst, ...props }: Props) {
  const [found, setFound] = useState(atFirst);
  return (
    <LoadedRange key={found?.position} {...props} found={found} onJumpToEnd={() => setFound(undefined)} />
  );
}

function LoadedRange({ sessionId, cardFor, found, onJumpToEnd }: Props & { onJumpToEnd: () => void }) {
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
        cardFor={cardFor}
        found={found}
        onTop={hasOlder ? feed.loadOlder : null}
        onBottom={hasNewer ? feed.loadNewer : null}
        onJumpToEnd={onJumpToEnd}
      />
      {error && (
        <Center p={4}>
          <InlineError error={error} />
        </Center>
      )}
    </>
  );
}
