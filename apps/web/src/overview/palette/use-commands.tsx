import { useMantineColorScheme } from '@mantine/core';
import {
  IconAdjustments,
  IconBell,
  IconBook2,
  IconCalendarTime,
  IconDeviceDesktop,
  IconFileDiff,
  IconHistory,
  IconInbox,
  IconKey,
  IconKeyboard,
  IconLayoutGrid,
  IconListCheck,
  IconListDetails,
  IconMessagePlus,
  IconMessages,
  IconMoon,
  IconPlus,
  IconRepeat,
  IconRobot,
  IconSettings,
  IconStack2,
  IconSun,
  type Icon,
} from '@tabler/icons-react';
import { useNavigate } from '@tanstack/react-router';
import { useRole } from '../../engine/api/role';
import { useOpenWorkspace } from '../page/use-open-workspace';
import type { Choice } from './choice';

const command = (Glyph: Icon, label: string, choose: () => unknown, keywords?: string): Choice => ({
  id: label,
  group: 'Commands',
  icon: <Glyph size={15} />,
  label,
  keywords,
  choose,
});

function useWorkspaceCommands(): Choice[] {
  const navigate = useNavigate();
  const role = useRole();
  const workspace = useOpenWorkspace();
  if (!workspace) return [];
  const params = { workspaceId: workspace.id };
  const show = (panel: string) => () => navigate({ to: '.', search: { panel } });
  return [
    role !== 'viewer' &&
      command(
        IconMessagePlus,
        'New session',
        () => navigate({ to: '/workspaces/$workspaceId/new', params }),
        'chat',
      ),
    role === 'owner' &&
      command(
        IconRepeat,
        'Start a job',
        () => navigate({ to: '/workspaces/$workspaceId/job', params }),
        'auto-loop',
      ),
    command(IconListCheck, 'Show tasks', show('tasks')),
    command(IconFileDiff, 'Show changes', show('changes'), 'diff git commit push merge pull request'),
    command(IconHistory, 'Show timeline', show('timeline')),
    command(IconCalendarTime, 'Show schedules', show('schedules'), 'cron wake-up'),
    command(IconMessages, 'Show all sessions', () =>
      navigate({ to: '/workspaces/$workspaceId/sessions', params }),
    ),
    command(IconAdjustments, 'Show workspace settings', show('settings'), 'rename archive delete checks'),
  ].flatMap((choice) => (choice ? { ...choice, aside: workspace.name } : []));
}

export function useCommands(): Choice[] {
  const navigate = useNavigate();
  const { setColorScheme } = useMantineColorScheme();
  const isOwner = useRole() === 'owner';
  const setting = (hash: string) => () => navigate({ to: '/settings', hash });
  return [
    ...useWorkspaceCommands(),
    isOwner && command(IconPlus, 'New workspace', () => navigate({ to: '/new' }), 'create start'),
    command(IconInbox, 'Go to Home', () => navigate({ to: '/' }), 'inbox needs you activity resume'),
    command(IconLayoutGrid, 'Go to Grid', () => navigate({ to: '/grid' }), 'panes split'),
    command(IconStack2, 'Go to All workspaces', () => navigate({ to: '/workspaces' }), 'archived'),
    command(IconRobot, 'Go to Agents', () => navigate({ to: '/agents' }), 'usage cost limits hosts'),
    command(IconListDetails, 'Go to Log', () => navigate({ to: '/log' }), 'events'),
    command(IconBook2, 'Go to API reference', () => navigate({ to: '/reference' }), 'docs'),
    command(IconSettings, 'Go to Settings', () => navigate({ to: '/settings' }), 'config'),
    isOwner && command(IconBell, 'Set up notifications', setting('notifications'), 'desktop alerts'),
    isOwner && command(IconKey, 'Manage tokens', setting('tokens'), 'create revoke'),
    command(IconKeyboard, 'Show keyboard shortcuts', setting('shortcuts'), 'help keys'),
    command(IconSun, 'Use the light theme', () => setColorScheme('light')),
    command(IconMoon, 'Use the dark theme', () => setColorScheme('dark')),
    command(IconDeviceDesktop, 'Use the system’s theme', () => setColorScheme('auto')),
  ].filter((choice) => choice !== false);
}
