import { Button, Kbd, Text, TextInput, UnstyledButton } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import {
  IconBook2,
  IconCommand,
  IconInbox,
  IconLayoutGrid,
  IconListDetails,
  IconMessageSearch,
  IconPlus,
  IconRobot,
  IconSearch,
  IconSettings,
  IconStack2,
} from '@tabler/icons-react';
import { Link, useNavigate } from '@tanstack/react-router';
import { useRef, useState } from 'react';
import type { Overview } from '#events';
import { useRole } from '../../engine/api/role';
import { isEnter } from '../../engine/controls/enter';
import { ResumeRow } from '../../automation/resume/resume-row';
import { MOD, openPalette } from '../palette/launcher';
import { matching } from '../search/matching';
import { SidebarFoot } from './sidebar-foot';
import classes from './sidebar.module.css';
import { WorkspaceGroups } from './workspace-groups';

export function Sidebar({ overview }: { overview: Overview }) {
  const [search, setSearch] = useState('');
  const searchInput = useRef<HTMLInputElement>(null);
  const searchLink = useRef<HTMLAnchorElement>(null);
  const navigate = useNavigate();
  const isOwner = useRole() === 'owner';
  useHotkeys([
    ['/', () => searchInput.current?.focus()],
    ['n', () => isOwner && void navigate({ to: '/new' })],
  ]);
  const workspaces = matching(overview.workspaces, search);

  return (
    <nav className={classes.sidebar} aria-label="Sidebar">
      <div className={classes.head}>
        <div className={classes.brand}>
          <img src="/logo.svg" alt="" width={20} height={20} />
          Reprise
          {isOwner && (
            <Button
              component={Link}
              to="/new"
              variant="default"
              size="compact-xs"
              h={26}
              ml="auto"
              aria-keyshortcuts="n"
              leftSection={<IconPlus size={14} />}
            >
              New
            </Button>
          )}
        </div>
        <TextInput
          ref={searchInput}
          size="xs"
          aria-label="Search"
          placeholder="Search"
          leftSection={<IconSearch size={14} />}
          rightSection={
            !search && (
              <Kbd size="xs" visibleFrom="sm">
                /
              </Kbd>
            )
          }
          value={search}
          onChange={(event) => setSearch(event.currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key === 'Escape') setSearch('');
            if (isEnter(event)) searchLink.current?.click();
          }}
        />
        <div>
          {search.trim() && (
            <Link
              ref={searchLink}
              to="/search"
              search={{ q: search.trim() }}
              className={classes.link}
              onClick={() => setSearch('')}
            >
              <IconMessageSearch size={16} />
              <span className={classes.label}>Search all conversations</span>
              <Kbd size="xs" visibleFrom="sm" aria-hidden>
                Enter
              </Kbd>
            </Link>
          )}
          <UnstyledButton
            className={classes.link}
            aria-haspopup="dialog"
            aria-keyshortcuts="Control+K Meta+K"
            onClick={openPalette}
          >
            <IconCommand size={16} />
            <span className={classes.label}>Jump to…</span>
            <Kbd size="xs" visibleFrom="sm" aria-hidden>
              {MOD} K
            </Kbd>
          </UnstyledButton>
          <Link to="/" className={classes.link}>
            <IconInbox size={16} />
            <span className={classes.label}>Home</span>
            {overview.needsYouCount > 0 && <span className={classes.count}>{overview.needsYouCount}</span>}
          </Link>
          <Link to="/grid" className={classes.link}>
            <IconLayoutGrid size={16} />
            <span className={classes.label}>Grid</span>
          </Link>
          <Link to="/workspaces" activeOptions={{ exact: true }} className={classes.link}>
            <IconStack2 size={16} />
            <span className={classes.label}>All workspaces</span>
          </Link>
          <Link to="/agents" className={classes.link}>
            <IconRobot size={16} />
            <span className={classes.label}>Agents</span>
          </Link>
          <Link to="/log" className={classes.link}>
            <IconListDetails size={16} />
            <span className={classes.label}>Log</span>
          </Link>
        </div>
        <ResumeRow overview={overview} />
      </div>
      <div className={classes.groups}>
        <WorkspaceGroups
          workspaces={workspaces}
          needsYouCount={overview.needsYouCount}
          isSearch={search.trim() !== ''}
        />
        {workspaces.length === 0 && (
          <Text size="xs" c="dimmed" p={8}>
            {search ? 'No open workspace or recent session matches.' : 'Your workspaces will be listed here.'}
          </Text>
        )}
      </div>
      <div className={classes.aside}>
        <Link to="/settings" className={classes.link}>
          <IconSettings size={16} />
          <span className={classes.label}>Settings</span>
        </Link>
        <Link to="/reference" className={classes.link}>
          <IconBook2 size={16} />
          <span className={classes.label}>API reference</span>
        </Link>
      </div>
      <SidebarFoot overview={overview} />
    </nav>
  );
}
