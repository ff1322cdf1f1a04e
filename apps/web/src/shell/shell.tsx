import { useQuery } from '@tanstack/react-query';
import { Outlet } from '@tanstack/react-router';
import { lazy, Suspense, useEffect, useState } from 'react';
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
  // Undefined until the drawer is first wanted, which keeps it out of the first load.
  const [opened, setOpened] = useState<boolean>();

  return (
    <div className={classes.shell}>
      <SkipLink />
      {narrow ? (
        <Suspense>
          {opened !== undefined && (
            <SidebarDrawer overview={overview} opened={opened} onClose={() => setOpened(false)} />
          )}
        </Suspense>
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
      <Suspense>{isOwner && interest !== 'none' && <Notifier interest={interest} />}</Suspense>
    </div>
  );
}
