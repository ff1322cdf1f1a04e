import { Button, Center, Code, Group, Stack, Text, TextInput, Title } from '@mantine/core';
import { useState } from 'react';
import { InlineError } from '../../engine/controls/inline-error';

interface Props {
  error: Error | null;
  onRetry: (() => void) | null;
  onToken: (token: string) => void;
}

export function SignedOutPage({ error, onRetry, onToken }: Props) {
  const [token, setToken] = useState('');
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
        <form
          onSubmit={(event) => {
            event.preventDefault();
            onToken(token.trim());
          }}
        >
          <Group gap={6} mt="md" wrap="nowrap">
            <TextInput
              type="password"
              size="xs"
              autoComplete="off"
              aria-label="Token"
              placeholder="Or paste a token"
              value={token}
              onChange={(event) => setToken(event.currentTarget.value)}
            />
            <Button type="submit" variant="default" disabled={!token.trim()}>
              Use in this tab
            </Button>
          </Group>
        </form>
        <InlineError error={error} />
        {onRetry && <Button onClick={onRetry}>Try again</Button>}
      </Stack>
    </Center>
  );
}
