import { Box, Button, Group, Stack, Text } from '@mantine/core';
import { IconKey } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { TokenView } from '#events';
import { read } from '../../engine/api/request';
import { useAction } from '../../engine/api/use-action';
import { ActionButton } from '../../engine/controls/action-button';
import { Age } from '../../engine/controls/age';
import { InlineError } from '../../engine/controls/inline-error';
import { List, Row } from '../../engine/controls/list';
import { Loaded } from '../../engine/controls/loaded';
import { useWorkspaceNames } from '../workspaces/use-workspace-names';
import { NewTokenForm } from './new-token-form';
import { ROLES } from './roles';

export function Tokens() {
  const names = useWorkspaceNames();
  const query = useQuery({
    queryKey: ['tokens'],
    queryFn: () => read('GET /tokens'),
    // Tokens stay out of the log, so no event tells of one made elsewhere.
    staleTime: 0,
  });
  return (
    <Stack gap="sm">
      <List title="Tokens">
        <Loaded query={query}>
          {({ items: tokens }) => {
            if (tokens.length > 0)
              return tokens.map((token) => <Token key={token.name} token={token} names={names} />);
            return (
              <Row>
                <Text size="sm" c="dimmed">
                  No token yet. One lets a person watch, or another service act, without being you.
                </Text>
              </Row>
            );
          }}
        </Loaded>
        <Box p={12} bg="var(--sunken)">
          <NewTokenForm workspaces={names} />
        </Box>
      </List>
    </Stack>
  );
}

function Token({ token, names }: { token: TokenView; names: Map<string, string> }) {
  const [asking, setAsking] = useState(false);
  const revoke = useAction((write) => write('DELETE /tokens/:name', { name: token.name }));
  const reach = token.workspaceIds?.map((id) => names.get(id) ?? '…').join(', ') ?? 'All workspaces';
  return (
    <section aria-label={`Token ${token.name}`}>
      <Row>
        <IconKey size={14} color="var(--mantine-color-dimmed)" />
        <Text size="sm" fw={500} truncate maw="40%">
          {token.name}
        </Text>
        <Text size="xs" c="dimmed" truncate flex={1} title={reach}>
          {ROLES[token.role].label} · {reach}
        </Text>
        <Age time={token.createdAt} />
        {!asking && (
          <Button variant="default" size="compact-xs" flex="none" onClick={() => setAsking(true)}>
            Revoke
          </Button>
        )}
      </Row>
      {asking && (
        <Group gap={6} pl={36} pr={12} pb={12}>
          <Text size="sm" mr="auto">
            Whatever uses this token loses access at once.
          </Text>
          <ActionButton action={revoke} c="var(--danger)">
            Revoke it
          </ActionButton>
          <Button variant="default" autoFocus onClick={() => setAsking(false)}>
            Keep it
          </Button>
          <InlineError error={revoke.error} />
        </Group>
      )}
    </section>
  );
}
