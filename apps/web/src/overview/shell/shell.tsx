import { useTimeout } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { Outlet } from '@tanstack/react-router';
import { lazy, useEffect, useState } from 'react';
import type { Overview } from '#events';
import { useRole } from '../../engine/api/role';
import { overviewQuery } from '../../core/live/overview-query';
import { Loaded } from '../../engine/controls/loaded';
import { SkipLink } from '../../engine/controls/skip-link';
import { eraseOrphanedDrafts } from '../../delivery/removal/orphaned-drafts';
import { useNarrow } from '../../engine/theme/use-narrow';
import { Optional } from '../../engine/controls/optional';
import { usePresence } from '../activity/absence';
import { useLiveUpdates } from '../live-updates/use-live-updates';
import { useNotificationLevel } from '../notifications/preference';
import { PaletteLauncher } from '../palette/launcher';
import { Sidebar } from '../sidebar/sidebar';
import { OpenSidebar } from '../page/page';
import { OfflineBar } from './offline-bar';
import classes from './shell.module.css';

const SidebarDrawer = lazy(async () => ({ default: (await import('./sidebar-drawer')).SidebarDrawer }));
const DiskBar = lazy(async () => ({ default: (await import('./disk-bar')).DiskBar }));
const Notifier = lazy(async () => ({ default: (await import('../notifications/notifier')).Notifier }));

export function Shell() {
  return <Loaded query={useQuery(overviewQuery)}>{(overview) => <Frame overview={overview} />}</Loaded>;
}

function Frame({ overview }: { overview: Overview }) {
  useLiveUpdates(overview.position);
  const [atFirst] = useState(overview.workspaces);
  useEffect(() => void eraseOrphanedDrafts(atFirst), [atFirst]);
  usePresence();
  const [level] = useNotificationLevel();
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
        <Optional>{overview.lowDisks.length > 0 && <DiskBar disks={overview.lowDisks} />}</Optional>
        <PaletteLauncher />
        <OpenSidebar value={narrow ? () => setOpened(true) : null}>
          <Outlet />
        </OpenSidebar>
      </main>
      <Optional>{isOwner && level !== 'none' && <Notifier level={level} />}</Optional>
    </div>
  );
}
