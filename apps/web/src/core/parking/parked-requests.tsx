import { Stack, Text } from '@mantine/core';
import { IconParking } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ParkedView } from '#events';
import { useAction } from '../../engine/api/use-action';
import { ActionButton } from '../../engine/controls/action-button';
import { Age } from '../../engine/controls/age';
import { InlineError } from '../../engine/controls/inline-error';
import { Row } from '../../engine/controls/list';
import { Loaded } from '../../engine/controls/loaded';
import { Output } from '../../engine/controls/output';
import { parkedQuery } from './queries';

export function ParkedRequests() {
  const query = useQuery(parkedQuery);
  return (
    <Loaded query={query}>{(all) => all.map((parked) => <Parked key={parked.id} parked={parked} />)}</Loaded>
  );
}

function Parked({ parked: { id, requestType, source, error, content, parkedAt } }: { parked: ParkedView }) {
  const dismiss = useAction((write) => write('DELETE /parked-requests/:id', { id }));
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
          {requestType ?? 'A message'} from {source} took no effect. Send it again once the cause is fixed.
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
