import { SimpleGrid, Stack, Switch, Text, TextInput } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { counted, fileFor, type FolderView, type NewWorkspace } from '#events';
import { Notice } from '../../engine/controls/notice';
import { sandboxFor } from '../../core/workspaces/approved-file';
import { RecipeFields } from '../../core/workspaces/recipe-fields';
import { RepositoryFileNotice } from '../../core/workspaces/repository-file-notice';
import { SandboxFields } from '../../core/workspaces/sandbox-fields';
import classes from './workspace-pages.module.css';

interface Props {
  folder: FolderView;
  host: string | undefined;
  chosen: Partial<NewWorkspace>;
  onChange: (change: Partial<NewWorkspace>) => void;
}

function surprisesIn({
  root,
  branch,
  hasUncommittedChanges,
  subfolder,
  behind,
}: NonNullable<FolderView['repository']>): string[] {
  return [
    hasUncommittedChanges && 'This checkout has uncommitted changes. The worktree will not have them.',
    subfolder !== null &&
      `The worktree will hold all of ${root}. The agent is told that the work is in ${subfolder}, but commands and paths start at the root.`,
    behind !== null &&
      `${branch} is ${counted(behind.commits, 'commit')} behind ${behind.upstream}. Pull first, or the worktree starts from the older code.`,
  ].filter((sentence) => sentence !== false);
}

/** How the workspace will be set up in the folder that was named. */
export function FolderOptions({ folder, host, chosen, onChange }: Props) {
  const { repository, suggested } = folder;
  const isolated = repository !== null && chosen.isolation !== 'none';
  const file = fileFor(folder, !isolated);
  const { copyFiles = suggested.copyFiles, setup = suggested.setup } = chosen;
  return (
    <Stack gap="sm" className={classes.folderOptions}>
      {file && (
        <RepositoryFileNotice file={file} host={host} effect="Until you approve it, nothing in it applies." />
      )}
      {repository ? (
        <Switch
          label="Work in a separate worktree"
          description={
            isolated
              ? `On ${chosen.branch?.trim() ? 'the branch that you name below' : `a new branch from ${repository.branch ?? 'the current commit'}`}. Your checkout stays as it is.`
              : 'Agents will change the files in your checkout.'
          }
          checked={isolated}
          onChange={(event) => onChange({ isolation: event.currentTarget.checked ? 'worktree' : 'none' })}
        />
      ) : (
        <Text size="sm">This is not a git repository, so agents will work in the folder itself.</Text>
      )}
      {isolated && (
        <TextInput
          label="Existing branch or pull request"
          data-field="branch"
          placeholder="Optional. A branch, #12, or a pull request’s address."
          spellCheck={false}
          autoCapitalize="none"
          value={chosen.branch ?? ''}
          onChange={(event) => onChange({ branch: event.currentTarget.value })}
        />
      )}
      {isolated &&
        surprisesIn(repository).map((title) => (
          <Notice key={title} tone="warning" icon={IconAlertTriangle} title={title} />
        ))}
      <SimpleGrid cols={{ base: 1, xs: isolated ? 2 : 1 }}>
        <RecipeFields value={{ copyFiles, setup }} copies={isolated} onChange={onChange} />
      </SimpleGrid>
      <SandboxFields
        value={chosen.sandbox ?? sandboxFor(folder, chosen.isolation === 'none')}
        host={folder.sandbox}
        earlier={suggested.sandbox}
        onChange={(sandbox) => onChange({ sandbox })}
      />
    </Stack>
  );
}
