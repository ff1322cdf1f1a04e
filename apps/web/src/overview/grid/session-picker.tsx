import { Button, Stack, Text, TextInput } from '@mantine/core';
import { IconSearch } from '@tabler/icons-react';
import { useInfiniteQuery, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { WorkspaceOverview } from '#events';
import { overviewQuery } from '../../core/live/overview-query';
import { sessionsQuery } from '../../core/sessions/queries';
import { InlineError } from '../../engine/controls/inline-error';
import { List, ShowMore } from '../../engine/controls/list';
import { SessionChoice } from '../../core/sessions/session-row';
import { PageBody } from '../page/page';
import { matching } from '../search/matching';

interface Props {
  onChoose: (sessionId: string) => void;
}

export function SessionPicker({ onChoose }: Props) {
  const [search, setSearch] = useState('');
  const all = useQuery(overviewQuery).data?.workspaces ?? [];
  const workspaces = matching(all, search)
    .filter(({ sessionCount }) => sessionCount > 0)
    .toSorted((one, other) => Number(one.group === 'idle') - Number(other.group === 'idle'));
  return (
    <PageBody width={480}>
      <TextInput
        aria-label="Find a session"
        placeholder="Find a session"
        leftSection={<IconSearch size={14} />}
        value={search}
        onChange={(event) => setSearch(event.currentTarget.value)}
      />
      {workspaces.map((workspace) => (
        <Choices key={workspace.id} workspace={workspace} onChoose={onChoose} />
      ))}
      {workspaces.length === 0 && (
        <Text size="sm" c="dimmed" ta="center">
          {search ? 'No open workspace or recent session matches.' : 'There is no session to show yet.'}
        </Text>
      )}
    </PageBody>
  );
}

function Choices({ workspace, onChoose }: Props & { workspace: WorkspaceOverview }) {
  const [whole, setWhole] = useState(false);
  const every = useInfiniteQuery({ ...sessionsQuery(workspace.id), enabled: whole });
  const sessions = (whole && every.data?.pages.flatMap(({ items }) => items)) || workspace.sessions;
  return (
    <Stack gap={8}>
      <List title={workspace.name}>
        {sessions.map((session) => (
          <SessionChoice key={session.id} session={session} onChoose={onChoose} />
        ))}
      </List>
      {whole && every.data ? (
        <ShowMore query={every} />
      ) : (
        sessions.length < workspace.sessionCount && (
          <Button variant="subtle" color="gray" loading={every.isFetching} onClick={() => setWhole(true)}>
            Show all its sessions
          </Button>
        )
      )}
      {!every.data && <InlineError error={every.error} />}
    </Stack>
  );
}
