import { Box, Button } from '@mantine/core';
import { IconChevronDown } from '@tabler/icons-react';
import { lazy, Suspense, useState, useTransition, type ComponentProps } from 'react';
import { PERMISSION_MODES } from './permission-modes';
import type { SettingsFields } from './settings-fields';
import { agentLabel, useAgents } from './use-agents';

const SettingsPopover = lazy(async () => ({ default: (await import('./settings-popover')).SettingsPopover }));

/** Agent settings in one line, which opens to change them. */
export function SettingsMenu({
  pending = false,
  ...fields
}: ComponentProps<typeof SettingsFields> & { pending?: boolean }) {
  const [opened, setOpened] = useState(false);
  const [loading, load] = useTransition();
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
    <Box pos="relative" display="flex" flex="1 1 var(--menu-width, 140px)" miw={0} maw="max-content">
      <Button
        variant="subtle"
        color="gray"
        c="dimmed"
        px={8}
        miw={0}
        maw="100%"
        loading={pending}
        aria-busy={loading}
        aria-haspopup="dialog"
        aria-expanded={opened}
        onClick={() => load(() => setOpened(!opened))}
        aria-label={`Session settings: ${summary}`}
        rightSection={<IconChevronDown size={12} />}
        styles={{ label: { display: 'block', alignContent: 'center', textOverflow: 'ellipsis' } }}
      >
        {summary}
      </Button>
      <Suspense>{opened && <SettingsPopover {...fields} onClose={() => setOpened(false)} />}</Suspense>
    </Box>
  );
}
