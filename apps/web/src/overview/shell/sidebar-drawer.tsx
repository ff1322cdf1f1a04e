import { Drawer } from '@mantine/core';
import { useMounted } from '@mantine/hooks';
import type { MouseEvent } from 'react';
import type { Overview } from '#events';
import { Sidebar } from '../sidebar/sidebar';
import classes from './shell.module.css';

interface Props {
  overview: Overview;
  opened: boolean;
  onClose: () => void;
}

export function SidebarDrawer({ overview, opened, onClose }: Props) {
  // Mantine returns the focus only from a drawer that it has seen closed.
  const isMounted = useMounted();
  const closeOnLeaving = ({ target }: MouseEvent) => {
    if (target instanceof Element && target.closest('a, [aria-haspopup=dialog]')) onClose();
  };
  return (
    <Drawer
      opened={opened && isMounted}
      onClose={onClose}
      onClick={closeOnLeaving}
      size={300}
      attributes={{ content: { 'aria-label': 'Sidebar' } }}
      withCloseButton={false}
      classNames={{ body: classes.drawer }}
    >
      <Drawer.CloseButton aria-label="Close the sidebar" className={classes.closeDrawer} />
      <Sidebar overview={overview} />
    </Drawer>
  );
}
