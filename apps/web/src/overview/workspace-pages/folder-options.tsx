import { SimpleGrid, Stack, Switch, Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { FolderView, NewWorkspace } from '#events';
import { Notice } from '../../engine/controls/notice';
import { RecipeFields } from '../../core/workspaces/recipe-fields';
import classes from './workspace-pages.module.css';

interface Props {
  folder: FolderView;
  chosen: Partial<NewWorkspace>;
  onChange: (change: Partial<NewWorkspace>) => void;
}

/** How the workspace will be set up in the folder that was named. */
export function FolderOptions({ folder: { repository, suggested }, chosen, onChange }: Props) {
  const isolated = repository !== null && chosen.isolation !== 'none';
  const { copyFiles = suggested.copyFiles, setup = suggested.setup } = chosen;
  return (
    <Stack gap="sm" className={classes.folderOptions}>
      {repository ? (
        <Switch
          label="Work in a separate worktree"
          description={
            isolated
              ? `On a new branch from ${repository.branch ?? 'the current commit'}. Your checkout stays as it is.`
              : 'Agents will change the files in your checkout.'
          }
          checked={isolated}
          onChange={(event) => onChange({ isolation: event.currentTarget.checked ? 'worktree' : 'none' })}
        />
      ) : (
        <Text size="sm">This is not a git repository, so agents will work in the folder itself.</Text>
      )}
      {isolated && repository.hasUncommittedChanges && (
        <Notice
          tone="warning"
          icon={IconAlertTriangle}
          title="This checkout has uncommitted changes. The worktree will not have them."
        />
      )}
      <SimpleGrid cols={{ base: 1, xs: isolated ? 2 : 1 }}>
        <RecipeFields value={{ copyFiles, setup }} copies={isolated} onChange={onChange} />
      </SimpleGrid>
    </Stack>
  );
}
