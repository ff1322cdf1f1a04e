import { Tabs } from '@mantine/core';
import { lazy, Suspense } from 'react';
import type { WorkspaceView } from '#events';
import { Loading } from '../../engine/controls/loaded';
import { WaitingBehind } from './waiting-behind';
import classes from './workspace-pages.module.css';

const TasksTab = lazy(async () => ({
  default: (await import('../../automation/loops/loop-tasks-tab')).LoopTasksTab,
}));
const ChangesTab = lazy(async () => ({
  default: (await import('../../delivery/changes/changes-tab')).ChangesTab,
}));
const TimelineTab = lazy(async () => ({ default: (await import('../timeline/timeline-tab')).TimelineTab }));
const SchedulesTab = lazy(async () => ({
  default: (await import('../../automation/schedules/schedules-tab')).SchedulesTab,
}));
const SettingsTab = lazy(async () => ({ default: (await import('./settings-tab')).SettingsTab }));

const TABS = [
  { id: 'tasks', label: 'Tasks', Content: TasksTab },
  { id: 'changes', label: 'Changes', Content: ChangesTab },
  { id: 'timeline', label: 'Timeline', Content: TimelineTab },
  { id: 'schedules', label: 'Schedules', Content: SchedulesTab },
  { id: 'settings', label: 'Settings', Content: SettingsTab },
] as const;

export const FIRST_TAB = TABS[0].id;
/** A wide header has a button for each. */
export const MAIN_TABS = TABS.slice(0, 2);

interface Props {
  workspace: WorkspaceView;
  tab: string;
  onTab: (tab?: string) => void;
}

export function SidePanel({ workspace, tab, onTab }: Props) {
  return (
    <aside aria-label="Workspace panel" className={classes.panel}>
      <Tabs
        keepMounted={false}
        value={TABS.some(({ id }) => id === tab) ? tab : FIRST_TAB}
        onChange={(id) => onTab(id ?? undefined)}
        classNames={{ root: classes.tabs, list: classes.tabList, panel: classes.tabPanel }}
      >
        <Tabs.List>
          {TABS.map(({ id, label }) => (
            <Tabs.Tab key={id} value={id} px={6} flex="auto" maw={96}>
              {label}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <WaitingBehind workspaceId={workspace.id} />
        {TABS.map(({ id, Content }) => (
          <Tabs.Panel key={id} value={id}>
            <Suspense fallback={<Loading />}>
              <Content workspace={workspace} />
            </Suspense>
          </Tabs.Panel>
        ))}
      </Tabs>
    </aside>
  );
}
