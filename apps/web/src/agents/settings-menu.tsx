import { Button, Popover, Stack } from '@mantine/core';
import { IconChevronDown } from '@tabler/icons-react';
import { lazy, Suspense, type ComponentProps } from 'react';
import { Loading } from '../controls/loaded';
import { PERMISSION_MODES } from './permission-modes';
import { agentLabel, useAgents } from './use-agents';

const SettingsFields = lazy(async () => ({ default: (await import('./settings-fields')).SettingsFields }));

/** Agent settings in one line, which opens to change them. */
export function SettingsMenu({
  pending = false,
  ...fields
}: ComponentProps<typeof SettingsFields> & { pending?: boolean }) {
  const { agent: agentId, model, permissionMode } = fields.value;
  const agent = useAgents(fields.host).find(({ id }) => id === agentId);
  const summary = [
    agent ? agentLabel(agent) : agentId,
    agent?.models.find(({ id }) => id === model)?.name ?? model,
    PERMISSION_MODES[permissionMode].label,
  ]
    .filter(Boolean)
    .join(' · ');

  return (
    <Popover position="top-start" width={290} shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <Button
          variant="subtle"
          color="gray"
          c="dimmed"
          px={8}
          miw={0}
          loading={pending}
          aria-label={`Session settings: ${summary}`}
          rightSection={<IconChevronDown size={12} />}
          styles={{ label: { display: 'block', alignContent: 'center', textOverflow: 'ellipsis' } }}
        >
          {summary}
        </Button>
      </Popover.Target>
      <Popover.Dropdown>
        <Stack gap="sm">
          <Suspense fallback={<Loading />}>
            <SettingsFields {...fields} />
          </Suspense>
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
