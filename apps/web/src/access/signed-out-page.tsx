import { Button, Center, Code, Stack, Text, Title } from '@mantine/core';
import { InlineError } from '../controls/inline-error';

export function SignedOutPage({ error, onRetry }: { error: Error | null; onRetry: (() => void) | null }) {
  return (
    <Center component="main" h="100%" p="lg" bg="var(--sunken)">
      <Stack align="center" maw={340} ta="center">
        <title>Sign in · Reprise</title>
        <img src="/logo.svg" alt="" width={44} height={44} />
        <Title order={1} fz="xl">
          Sign in to Reprise
        </Title>
        <Text c="dimmed">Run this where Reprise is installed, then open the link that it prints.</Text>
        <Code fz="md" px="lg" py="xs" bg="var(--raised)" bd="1px solid var(--line)">
          reprise open
        </Code>
        <InlineError error={error} />
        {onRetry && <Button onClick={onRetry}>Try again</Button>}
      </Stack>
    </Center>
  );
}
