import { ActionIcon, Button, Group, Slider, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconChevronLeft, IconChevronRight } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { LOG_KEY } from '../../engine/api/keys';
import { read } from '../../engine/api/request';
import { InlineError } from '../../engine/controls/inline-error';
import { Loaded } from '../../engine/controls/loaded';
import { named } from '../../engine/controls/named';
import classes from './history.module.css';
import { PastState } from './past-state';

/** Each position is a replay on the server, so a drag asks only where it rests. */
const REST_MS = 120;

interface Props {
  workspaceId: string;
  /** Where the arrows stop, newest first. */
  stops: { position: number }[];
  /** Undefined is the present. */
  at: number | undefined;
  onMove: (at: number | undefined) => void;
  withPosition?: boolean;
}

async function readSpan(workspaceId: string) {
  const pages = await Promise.all(
    [{ type: 'WorkspaceCreated' }, { before: Number.MAX_SAFE_INTEGER, transcript: false }].map((end) =>
      read('GET /events', { query: { workspaceId, limit: 1, ...end } }),
    ),
  );
  const [first = 0, last = 0] = pages.map(({ items }) => items[0]?.position);
  return { first, last };
}

/** A slider over a workspace's life, above the workspace as it was where the slider stands. */
export function TimeMachine({ workspaceId, stops, at, onMove, withPosition = false }: Props) {
  const span = useQuery({ queryKey: [LOG_KEY, 'span', workspaceId], queryFn: () => readSpan(workspaceId) });
  const { first = 0, last = 0 } = span.data ?? {};
  const [dragged, setDragged] = useState<number>();
  const past = dragged ?? at;
  const [rested] = useDebouncedValue(past, REST_MS);
  const here = past ?? last;
  const earlier = stops.find(({ position }) => position < here && position >= first);
  const later = stops.findLast(({ position }) => position > here && position >= first);

  return (
    <section aria-label="History" className={classes.machine}>
      <Group gap={4} wrap="nowrap" className={classes.controls}>
        <Slider
          flex={1}
          mr={10}
          size="sm"
          thumbLabel="Point in history"
          label={withPosition ? String : null}
          disabled={first === last}
          min={first}
          max={Math.max(last, first + 1)}
          value={here}
          onChange={setDragged}
          onChangeEnd={(to) => {
            onMove(to);
            setDragged(undefined);
          }}
        />
        <ActionIcon {...named('Step back')} disabled={!earlier} onClick={() => onMove(earlier?.position)}>
          <IconChevronLeft size={16} />
        </ActionIcon>
        <ActionIcon
          {...named('Step forward')}
          disabled={past === undefined}
          onClick={() => onMove(later?.position)}
        >
          <IconChevronRight size={16} />
        </ActionIcon>
        <Button
          variant="default"
          size="compact-xs"
          disabled={past === undefined}
          onClick={() => onMove(undefined)}
        >
          Now
        </Button>
      </Group>
      <InlineError error={span.error} />
      {past === undefined ? (
        <Text size="xs" c="dimmed">
          Slide back to see this workspace as it was.
        </Text>
      ) : (
        <Past workspaceId={workspaceId} at={rested ?? past} withPosition={withPosition} />
      )}
    </section>
  );
}

function Past({ workspaceId, at, withPosition }: { workspaceId: string; at: number; withPosition: boolean }) {
  const query = useQuery({
    queryKey: ['history', workspaceId, at],
    queryFn: () => read('GET /workspaces/:id/history', { id: workspaceId, query: { at } }),
    placeholderData: keepPreviousData,
    staleTime: 'static',
  });
  return (
    <div tabIndex={0} className={classes.past} aria-busy={query.isPlaceholderData}>
      <Loaded query={query}>{(view) => <PastState view={view} withPosition={withPosition} />}</Loaded>
    </div>
  );
}
