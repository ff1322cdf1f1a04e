import { Button, Group, Stack, Title, UnstyledButton } from '@mantine/core';
import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import { createLink } from '@tanstack/react-router';
import type { ComponentProps, ReactNode } from 'react';
import classes from './controls.module.css';
import { InlineError } from './inline-error';

export function List({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }) {
  return (
    <Stack component="section" aria-label={title} gap={8}>
      <Group justify="space-between" gap={6}>
        <Title order={2} fz="sm" fw={500} c="dimmed">
          {title}
        </Title>
        {aside}
      </Group>
      <div className={classes.list}>{children}</div>
    </Stack>
  );
}

export function Row({ children }: { children: ReactNode }) {
  return <div className={classes.row}>{children}</div>;
}

export const RowLink = createLink((props: ComponentProps<'a'>) => <a {...props} className={classes.row} />);

export function RowButton(props: { onClick: () => void; children: ReactNode }) {
  return <UnstyledButton {...props} w="100%" className={classes.row} />;
}

export function ShowMore({ query }: { query: UseInfiniteQueryResult }) {
  if (!query.hasNextPage) return null;
  return (
    <Stack align="center" gap="xs">
      <Button variant="default" loading={query.isFetchingNextPage} onClick={() => void query.fetchNextPage()}>
        Show more
      </Button>
      <InlineError error={query.error} />
    </Stack>
  );
}
