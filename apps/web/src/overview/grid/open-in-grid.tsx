import { ActionIcon } from '@mantine/core';
import { IconLayoutGridAdd } from '@tabler/icons-react';
import { useNavigate } from '@tanstack/react-router';
import { named } from '../../engine/controls/named';
import { useGrid } from './use-grid';

export function OpenInGrid({ sessionId }: { sessionId: string }) {
  const grid = useGrid();
  const navigate = useNavigate();
  const open = () => {
    grid.show(sessionId);
    void navigate({ to: '/grid' });
  };
  return (
    <ActionIcon {...named('Open in the grid')} onClick={open}>
      <IconLayoutGridAdd size={16} />
    </ActionIcon>
  );
}
