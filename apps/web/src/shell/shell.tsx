import { Drawer } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Outlet } from '@tanstack/react-router';
import { lazy, Suspense, useEffect, useState, type MouseEvent } from 'react';
import type { Overview } from '#events';
import { useRole } from '../access/caller';
import { usePresence } from '../activity/absence';
import { overviewQuery } from '../api/queries';
import { Loaded } from '../controls/loaded';
import { useLiveUpdates } from '../live/use-connection';
import { useInterest } from '../notifications/preference';
import { PaletteLauncher } from '../palette/launcher';
import { eraseOrphanedDrafts } from '../removal/owned-drafts';
import { Sidebar } from '../sidebar/sidebar';
import { useNarrow } from '../theme/use-narrow';
import { OfflineBar } from './offline-bar';
import { OpenSidebar } from './page';
import classes from './shell.module.css';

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
  const [opened, setOpened] = useState(false);

  const closeOnLink = ({ target }: MouseEvent) => {
    if (target instanceof Element && target.closest('a, [aria-haspopup=dialog]')) setOpened(false);
  };

  return (
    <div className={classes.shell}>
      {narrow ? (
        <Drawer
          opened={opened}
          onClose={() => setOpened(false)}
          onClick={closeOnLink}
          size={300}
          withCloseButton={false}
          classNames={{ body: classes.drawer }}
        >
          <Drawer.CloseButton aria-label="Close the sidebar" className={classes.closeDrawer} />
          <Sidebar overview={overview} />
        </Drawer>
      ) : (
        <Sidebar overview={overview} />
      )}
      <main className={classes.main}>
        <OfflineBar />
        <OpenSidebar value={narrow ? () => setOpened(true) : null}>
          <Outlet />
        </OpenSidebar>
      </main>
      <PaletteLauncher />
      <Suspense>{isOwner && interest !== 'none' && <Notifier interest={interest} />}</Suspense>
    </div>
  );
}
