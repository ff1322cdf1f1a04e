import { useTimeout } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { Outlet } from '@tanstack/react-router';
import { lazy, useEffect, useState } from 'react';
import type { Overview } from '#events';
import { useRole } from '../access/caller';
import { usePresence } from '../activity/absence';
import { overviewQuery } from '../api/queries';
import { Loaded } from '../controls/loaded';
import { SkipLink } from '../controls/skip-link';
import { useLiveUpdates } from '../live/use-connection';
import { useInterest } from '../notifications/preference';
import { PaletteLauncher } from '../palette/launcher';
import { eraseOrphanedDrafts } from '../removal/owned-drafts';
import { Sidebar } from '../sidebar/sidebar';
import { useNarrow } from '../theme/use-narrow';
import { OfflineBar } from './offline-bar';
import { OpenSidebar } from './page';
import { Optional } from './optional';
import classes from './shell.module.css';

const SidebarDrawer = lazy(async () => ({ default: (await import('./sidebar-drawer')).SidebarDrawer }));
const Notifier = lazy(async () => ({ default: (await import('../notifications/notifier')).Notifier }));

export function Shell() {
  return <Loaded query={useQuery(overviewQuery)}>{(overview) => <Frame overview={overview} />}</Loaded>;
}

function Frame({ overview }: { overview: Overview }) {
  useLiveUpdates(overview.position);
  const [atFirst] = useState(overview.workspaces);
  useEffect(() => void eraseOrphanedDrafts(atFirst), [atFirst]);
  usePresence();
  const [interest] = useInterest();
  const isOwner = useRole() === 'owner';
  const narrow = useNarrow();
  // Undefined keeps the drawer out of the first load. It comes soon after, while Reprise is likely still there.
  const [opened, setOpened] = useState<boolean>();
  useTimeout(() => setOpened((now) => now ?? false), 2000, { autoInvoke: true });

  return (
    <div className={classes.shell}>
      <SkipLink />
      {narrow ? (
        <Optional>
          {opened !== undefined && (
            <SidebarDrawer overview={overview} opened={opened} onClose={() => setOpened(false)} />
          )}
        </Optional>
      ) : (
        <Sidebar overview={overview} />
      )}
      <main tabIndex={-1} className={classes.main}>
        <OfflineBar />
        <PaletteLauncher />
        <OpenSidebar value={narrow ? () => setOpened(true) : null}>
          <Outlet />
        </OpenSidebar>
      </main>
      <Optional>{isOwner && interest !== 'none' && <Notifier interest={interest} />}</Optional>
    </div>
  );
}
