import { ActionIcon, Group, Stack, useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { IconKey, IconLogout, IconMoon, IconServer, IconServerOff, IconSun } from '@tabler/icons-react';
import { lazy } from 'react';
import type { Overview } from '#events';
import { useRole } from '../../engine/api/role';
import { forgetToken, returnToken } from '../../engine/api/token';
import { eraseAllDrafts, eraseDraftsIn } from '../../engine/storage/draft-owners';
import { isTokenLent, tabStore } from '../../engine/storage/stores';
import { queryClient } from '../../engine/api/query-client';
import { useAction } from '../../engine/api/use-action';
import { InlineError } from '../../engine/controls/inline-error';
import type { ConnectionStatus } from '../../core/live/connection';
import { useConnectionStatus } from '../../core/live/use-connection';
import { Optional } from '../../engine/controls/optional';
import type { Tone } from '../../engine/theme/tone';
import classes from './sidebar.module.css';

const QuotaLines = lazy(async () => ({ default: (await import('./quota-lines')).QuotaLines }));

const CONNECTION: Record<ConnectionStatus, { word: string; tone: Tone }> = {
  connecting: { word: 'Connecting', tone: 'quiet' },
  live: { word: 'Live', tone: 'success' },
  offline: { word: 'Offline', tone: 'warning' },
};

export function SidebarFoot({ overview: { hosts, quotas } }: { overview: Overview }) {
  const { word, tone } = CONNECTION[useConnectionStatus()];
  const { setColorScheme } = useMantineColorScheme();
  const other = useComputedColorScheme() === 'dark' ? 'light' : 'dark';
  const role = useRole();
  const signOut = useAction(async (write) => {
    // A lent token is not this browser's to revoke.
    if (isTokenLent()) {
      queryClient.removeQueries();
      eraseDraftsIn(tabStore);
      returnToken();
    } else {
      await write('DELETE /sign-in');
      eraseAllDrafts();
      forgetToken();
    }
  });

  return (
    <Stack component="footer" gap={4} className={classes.foot}>
      <Optional>{quotas.length > 0 && <QuotaLines quotas={quotas} withHosts={hosts.length > 1} />}</Optional>
      <InlineError error={signOut.error} />
      <Group gap={2} wrap="nowrap">
        <div className={classes.health}>
          <output aria-label="Connection" data-tone={tone}>
            <i className={classes.dot} />
            {word}
          </output>
          {role !== 'owner' && (
            <span>
              <IconKey size={13} />
              {role === 'viewer' ? 'Read-only' : 'App token'}
            </span>
          )}
          {hosts.map(({ id, online }) => (
            <span key={id} title={`Host ${id} is ${online ? 'online' : 'offline'}`}>
              {online ? <IconServer size={13} /> : <IconServerOff size={13} color="var(--danger)" />}
              {online ? id : `${id} is offline`}
            </span>
          ))}
        </div>
        <ActionIcon
          aria-label={`Use the ${other} theme`}
          title={`Use the ${other} theme`}
          onClick={() => setColorScheme(other)}
        >
          {other === 'dark' ? <IconMoon size={16} /> : <IconSun size={16} />}
        </ActionIcon>
        <ActionIcon
          aria-label="Sign out"
          title="Sign out"
          loading={signOut.isPending}
          onClick={() => signOut.mutate()}
        >
          <IconLogout size={16} />
        </ActionIcon>
      </Group>
    </Stack>
  );
}
