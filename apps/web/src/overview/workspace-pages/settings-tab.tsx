import { Button, Group, Stack, Text, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { REPOSITORY_FILE, type WorkspaceChange, type WorkspaceView } from '#events';
import { Writes } from '../../engine/controls/writes';
import { SettingsFields } from '../../core/agents/settings-fields';
import { refreshAll } from '../../engine/api/refresh';
import { useAction } from '../../engine/api/use-action';
import { Grants } from '../../core/approvals/grants';
import { CheckFields } from '../../proof/checks/check-fields';
import { filledChecks, safeguardsIn } from '../../proof/checks/safeguards';
import { ActionForm } from '../../engine/controls/action-form';
import { InlineError } from '../../engine/controls/inline-error';
import { useDraft } from '../../engine/storage/use-draft';
import { RemovalButtons } from '../../delivery/removal/removal-buttons';
import { PanelSection } from '../../engine/controls/panel-section';
import { approvedFileIn } from '../../core/workspaces/approved-file';
import { RecipeFields } from '../../core/workspaces/recipe-fields';
import { folderQuery } from '../../core/workspaces/queries';
import { SandboxFields } from '../../core/workspaces/sandbox-fields';
import classes from './workspace-pages.module.css';

const UNCHANGED: WorkspaceChange = {};

export function SettingsTab({ workspace }: { workspace: WorkspaceView }) {
  return (
    <Writes ownerOnly>
      <SettingsForm workspace={workspace} />
      <PanelSection title="Always allowed">
        <Grants workspace={workspace} />
      </PanelSection>
      <PanelSection title="Folder">
        <Text
          size="xs"
          ff="monospace"
          c={workspace.status === 'purged' ? 'dimmed' : undefined}
          td={workspace.status === 'purged' ? 'line-through' : undefined}
          style={{ overflowWrap: 'anywhere' }}
        >
          {workspace.dir}
        </Text>
        {workspace.subfolder && (
          <Text size="xs" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
            The work is in {workspace.subfolder}. Commands and paths start at the root.
          </Text>
        )}
        <RemovalButtons workspace={workspace} />
      </PanelSection>
    </Writes>
  );
}

function SettingsForm({ workspace }: { workspace: WorkspaceView }) {
  const [change, setChange] = useDraft(`workspace.${workspace.id}`, UNCHANGED);
  const save = useAction(async (write) => {
    await write('PATCH /workspaces/:id', {
      id: workspace.id,
      body: { ...change, checks: change.checks && filledChecks(change.checks) },
    });
    await refreshAll();
    setChange((now) => (now === change ? UNCHANGED : now));
  });
  const edit = (more: WorkspaceChange) => setChange((before) => ({ ...before, ...more }));
  const folder = useQuery(folderQuery(workspace.path, workspace.host)).data;
  const file = approvedFileIn(folder, workspace.isolation === 'none');
  const changed = change !== UNCHANGED;

  return (
    <ActionForm action={save} gap={0}>
      <PanelSection title="Workspace">
        <TextInput
          label="Name"
          data-field="name"
          value={change.name ?? workspace.name}
          onChange={(event) => edit({ name: event.currentTarget.value })}
        />
        {file && (
          <Button
            variant="default"
            onClick={() => edit({ ...file.recipe, env: { ...workspace.env, ...file.recipe.env } })}
          >
            Fill in from {REPOSITORY_FILE}
          </Button>
        )}
        <RecipeFields
          value={{ ...workspace, ...change }}
          copies={workspace.isolation === 'worktree'}
          onChange={edit}
        />
        <SandboxFields
          value={change.sandbox ?? workspace.sandbox}
          host={folder?.sandbox}
          earlier={workspace.sandbox}
          onChange={(sandbox) => edit({ sandbox })}
        />
      </PanelSection>
      <PanelSection title="Verification">
        <CheckFields value={safeguardsIn({ ...workspace, ...change })} onChange={edit} />
      </PanelSection>
      <PanelSection title="Defaults for new sessions">
        <SettingsFields
          host={workspace.host}
          value={{ ...workspace.settings, ...change.settings }}
          onChange={(settings) => edit({ settings: { ...change.settings, ...settings } })}
        />
      </PanelSection>
      <Stack gap={6} className={classes.save} data-changed={changed || undefined}>
        {changed && <InlineError error={save.error} />}
        <Group gap={6}>
          <Button type="submit" disabled={!changed} loading={save.isPending}>
            {save.isSuccess && !changed ? 'Saved' : 'Save changes'}
          </Button>
          {changed && (
            <Button
              variant="default"
              onClick={() => {
                setChange(UNCHANGED);
                save.reset();
              }}
            >
              Discard
            </Button>
          )}
        </Group>
      </Stack>
    </ActionForm>
  );
}
