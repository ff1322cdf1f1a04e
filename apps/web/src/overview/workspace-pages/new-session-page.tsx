import { Space, Stack, Text, Title } from '@mantine/core';
import { useNavigate, useParams } from '@tanstack/react-router';
import type { NewSession, SessionMode, SettingsChange, WorkspaceView } from '#events';
import { SettingsMenu } from '../../core/agents/settings-menu';
import { useDraft } from '../../engine/storage/use-draft';
import { Composer } from '../../core/composer/composer';
import { useOpeningOutbox } from '../../core/composer/use-outbox';
import { useImages } from '../../core/images/use-images';
import { PlanFirst } from '../../automation/plans/plan-first';
import { COMPOSER_HINTS } from '../../core/workspaces/statuses';
import { WorkspaceFrame } from './workspace-frame';

const WORKSPACE_DEFAULTS: SettingsChange = {};

export function NewSessionPage() {
  const { workspaceId } = useParams({ from: '/shell/workspaces/$workspaceId/new' });
  return (
    <WorkspaceFrame workspaceId={workspaceId}>
      {(workspace) => <FirstMessage workspace={workspace} />}
    </WorkspaceFrame>
  );
}

function FirstMessage({ workspace }: { workspace: WorkspaceView }) {
  const navigate = useNavigate();
  const draft = useDraft<string>(`session.${workspace.id}`, '');
  const [settings, setSettings] = useDraft(`settings.${workspace.id}`, WORKSPACE_DEFAULTS);
  const [mode, setMode] = useDraft<SessionMode>(`mode.${workspace.id}`, 'chat');
  const chosen = { ...workspace.settings, ...settings };
  const images = useImages(workspace.id, {
    workspaceId: workspace.id,
    host: workspace.host,
    agent: chosen.agent,
  });
  const outbox = useOpeningOutbox(workspace.id, async (write, { text, imageIds }) => {
    const body: NewSession = { text, imageIds, mode, settings };
    const { id } = await write('POST /workspaces/:id/sessions', { id: workspace.id, body });
    setSettings(WORKSPACE_DEFAULTS);
    setMode('chat');
    void navigate({ to: '/sessions/$sessionId', params: { sessionId: id } });
    return id;
  });

  return (
    <Stack gap={8} w="100%" maw={660} m="auto" px="md" pb="12vh">
      <Title order={2} fz="xl">
        New session
      </Title>
      <Text size="sm" c="dimmed" mb={8}>
        A fresh conversation, on the same files.
      </Text>
      <Composer
        draft={draft}
        images={images}
        agent={chosen.agent}
        outbox={outbox}
        placeholder={COMPOSER_HINTS[workspace.status] ?? 'What should the agent do?'}
        autoFocus
      >
        <SettingsMenu
          host={workspace.host}
          value={chosen}
          onChange={(change) => setSettings({ ...settings, ...change })}
        />
        <PlanFirst mode={mode} onChange={setMode} />
        <Space flex={1} />
      </Composer>
    </Stack>
  );
}
