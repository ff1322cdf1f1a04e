import { Group, Stack, Text } from '@mantine/core';
import { IconGauge, IconHourglassHigh } from '@tabler/icons-react';
import { Writes } from '../../engine/controls/writes';
import { useAction } from '../../engine/api/use-action';
import { ActionButton } from '../../engine/controls/action-button';
import { InlineError } from '../../engine/controls/inline-error';
import { Notice } from '../../engine/controls/notice';
import { QuotaSentence } from './quota-sentence';
import type { Quota } from './use-quotas';

export function QuotaNotice({ quota }: { quota: Quota }) {
  return quota.quotaUntil ? (
    <Notice tone="warning" icon={IconHourglassHigh} title={<Wait quota={quota} />} />
  ) : (
    <Notice tone="quiet" icon={IconGauge} title={<QuotaSentence quota={quota} />} />
  );
}

function Wait({ quota }: { quota: Quota }) {
  const end = useAction((write) =>
    write('DELETE /agents/:id/quota', { id: quota.id, query: { host: quota.host } }),
  );
  return (
    <Stack gap={6}>
      <Group gap={6}>
        <Text size="sm" flex="1 1 240px" py={5}>
          <QuotaSentence quota={quota} />
          <Text component="span" display="block" size="xs" c="dimmed" mt={2}>
            Nothing starts on it until then. If you end the wait, one turn goes first to make sure.
          </Text>
        </Text>
        <Writes ownerOnly>
          <ActionButton action={end} ml="auto">
            End the wait now
          </ActionButton>
        </Writes>
      </Group>
      <InlineError error={end.error} />
    </Stack>
  );
}
