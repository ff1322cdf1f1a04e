import { Box, Popover, Stack } from '@mantine/core';
import type { ComponentProps } from 'react';
import { useReturnFocus } from '../../engine/controls/use-return-focus';
import { SettingsFields } from './settings-fields';

interface Props extends ComponentProps<typeof SettingsFields> {
  onClose: () => void;
}

/** Its target lies over the button that opened it, so that the button does not wait for this code. */
export function SettingsPopover({ onClose, ...fields }: Props) {
  useReturnFocus();
  return (
    <Popover
      opened
      onDismiss={onClose}
      position="top-start"
      width={290}
      shadow="md"
      trapFocus
      withRoles={false}
    >
      <Popover.Target>
        <Box pos="absolute" inset={0} onClick={onClose} />
      </Popover.Target>
      <Popover.Dropdown role="dialog" aria-label="Session settings" tabIndex={-1}>
        <Stack gap="sm">
          <SettingsFields {...fields} />
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
