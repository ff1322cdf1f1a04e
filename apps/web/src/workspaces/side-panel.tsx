import { Tabs } from '@mantine/core';
import type { WorkspaceView } from '#events';
import { SettingsTab } from './settings-tab';
import classes from './workspaces.module.css';

const TABS = [{ id: 'settings', label: 'Settings', Content: SettingsTab }] as const;

export const FIRST_TAB = TABS[0].id;

interface Props {
  workspace: WorkspaceView;
  tab: string;
  onTab: (tab?: string) => void;
}

export function SidePanel({ workspace, tab, onTab }: Props) {
  return (
    <aside aria-label="Workspace panel" className={classes.panel}>
      <Tabs
        value={TABS.some(({ id }) => id === tab) ? tab : FIRST_TAB}
        onChange={(id) => onTab(id ?? undefined)}
        classNames={{ root: classes.tabs, list: classes.tabList, panel: classes.tabPanel }}
      >
        <Tabs.List>
          {TABS.map(({ id, label }) => (
            <Tabs.Tab key={id} value={id}>
              {label}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {TABS.map(({ id, Content }) => (
          <Tabs.Panel key={id} value={id}>
            <Content workspace={workspace} />
          </Tabs.Panel>
        ))}
      </Tabs>
    </aside>
  );
}
