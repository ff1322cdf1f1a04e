import { Stack, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './controls.module.css';

export function PanelSection({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Stack component="section" gap="sm" className={classes.panelSection}>
      <Title order={2} fz="xs" fw={500} c="dimmed">
        {title}
      </Title>
      {children}
    </Stack>
  );
}
