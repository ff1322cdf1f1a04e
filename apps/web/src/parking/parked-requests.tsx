import { Stack, Text } from '@mantine/core';
import { IconParking } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ParkedView } from '#events';
import { PARKED_KEY, readEveryPage } from '../api/queries';
import { useAction } from '../api/use-action';
import { ActionButton } from '../controls/action-button';
import { Age } from '../controls/age';
import { InlineError } from '../controls/inline-error';
import { Row } from '../controls/list';
import { Loaded } from '../controls/loaded';
import { Output } from '../controls/output';

const PATH = '/parked-requests';

export function ParkedRequests() {
  const query = useQuery({ queryKey: [PARKED_KEY], queryFn: () => readEveryPage<ParkedView>(PATH) });
  return (
    <Loaded query={query}>{(all) => all.map((parked) => <Parked key={parked.id} parked={parked} />)}</Loaded>
  );
}

function Parked({ parked: { id, requestType, source, error, content, parkedAt } }: { parked: ParkedView }) {
  const dismiss = useAction((write) => write('DELETE', `${PATH}/${encodeURIComponent(id)}`));
  return (
    <section aria-label="Parked request">
      <Row>
        <IconParking size={14} color="var(--danger)" />
        <Text size="sm" fw={500} truncate flex={1}>
          A request kept failing, and was set aside
        </Text>
        <Age time={parkedAt} />
      </Row>
      <Stack gap={8} pl={36} pr={12} pb={12} style={{ overflowWrap: 'anywhere' }}>
        <Text size="sm" c="var(--danger)">
          {error}
        </Text>
        <Text size="xs" c="dimmed">
          {requestType ?? 'A message'} from {source} took no effect. Send it anew once the cause is mended.
        </Text>
        <Output text={content} />
        <ActionButton action={dismiss} mr="auto">
          Dismiss
        </ActionButton>
        <InlineError error={dismiss.error} />
      </Stack>
    </section>
  );
}
