import { Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { InlineError } from './inline-error';

interface Props {
  name: string;
  meaning: string;
  problem?: string;
  children: ReactNode;
}

export function Setting({ name, meaning, problem, children }: Props) {
  return (
    <Stack gap={6} p={12}>
      <Group wrap="nowrap" justify="space-between">
        <div>
          <Text size="sm" fw={500}>
            {name}
          </Text>
          <Text size="xs" c="dimmed">
            {meaning}
          </Text>
        </div>
        <Group flex="none">{children}</Group>
      </Group>
      <InlineError error={problem ? new Error(problem) : null} />
    </Stack>
  );
}
