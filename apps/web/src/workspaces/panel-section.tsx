import { Stack, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './workspaces.module.css';

export function PanelSection({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Stack component="section" gap="sm" className={classes.section}>
      <Title order={2} fz="xs" fw={500} c="dimmed">
        {title}
      </Title>
      {children}
    </Stack>
  );
}
