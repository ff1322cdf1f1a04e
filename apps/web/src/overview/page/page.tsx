import { ActionIcon, Indicator, Stack, Title } from '@mantine/core';
import { IconMenu2 } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { createContext, use, type ReactNode } from 'react';
import { isTouchScreen } from '../../engine/theme/touch';
import { overviewQuery } from '../../core/live/overview-query';
import { Loaded, type LoadedProps } from '../../engine/controls/loaded';
import classes from './page.module.css';

/** Provided while the sidebar is folded away. */
export const OpenSidebar = createContext<(() => void) | null>(null);

/** The bar across the top of a page. It also names the tab, after a count of what needs the owner. */
export function PageHeader({ title, children }: { title: string; children?: ReactNode }) {
  const openSidebar = use(OpenSidebar);
  const waiting = useQuery({ ...overviewQuery, select: (overview) => overview.needsYouCount }).data;
  return (
    <header className={classes.header}>
      <title>{`${waiting ? `(${waiting}) ` : ''}${title} · Reprise`}</title>
      {openSidebar && (
        <Indicator disabled={!waiting} size={7} offset={isTouchScreen() ? 13 : 5} zIndex={1}>
          <ActionIcon aria-label="Open the sidebar" display="block" onClick={openSidebar}>
            <IconMenu2 size={18} />
          </ActionIcon>
        </Indicator>
      )}
      <Title order={1} fz="sm" className={classes.title}>
        {title}
      </Title>
      {children}
    </header>
  );
}

export function PageBody({ width = 760, children }: { width?: number; children: ReactNode }) {
  return (
    <div className={classes.body}>
      <Stack gap="xl" maw={width} mx="auto">
        {children}
      </Stack>
    </div>
  );
}

/** For a page whose header depends on a read: until that is here, it has a plain one. */
export function LoadedPage<Data>({ title, ...loaded }: { title: string } & LoadedProps<Data>) {
  return (
    <>
      {loaded.query.data === undefined && <PageHeader title={title} />}
      <Loaded {...loaded} />
    </>
  );
}
