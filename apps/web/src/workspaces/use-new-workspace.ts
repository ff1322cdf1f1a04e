import { useDebouncedValue } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import type { AgentSettings, AgentView, NewWorkspace, SessionView, WorkspaceView } from '#events';
import { folderQuery, workspacePath } from '../api/queries';
import { queryClient } from '../api/query-client';
import { useAction } from '../api/use-action';
import { useDraft } from '../controls/use-draft';

/** Only what the owner chose. The rest follows the folder's suggestions and the server's defaults. */
interface Form extends NewWorkspace {
  text: string;
  /** Set once the workspace exists, so that trying again only sends the first message. */
  workspaceId?: string;
}

const BLANK: Form = { name: '', path: '', text: '' };
const TYPING_MS = 250;

export function useNewWorkspace(agents: AgentView[]) {
  const navigate = useNavigate();
  const [form, setForm] = useDraft('new-workspace', BLANK);
  const edit = (change: Partial<Form>) => setForm((before) => ({ ...before, ...change }));

  const host = form.host ?? agents[0]?.host;
  const [path] = useDebouncedValue(form.path.trim(), TYPING_MS);
  const folder = useQuery({ ...folderQuery(path, host), enabled: path !== '' });
  const settings: AgentSettings = {
    agent: agents.find((agent) => agent.host === host && agent.isDefault)?.id ?? '',
    model: null,
    effort: null,
    permissionMode: 'ask',
    ...form.settings,
  };

  const create = useAction(async (write) => {
    const { text } = form;
    let { workspaceId } = form;
    if (!workspaceId) {
      // Only suggestions on screen are used, since a setup command must never run unseen. They are then
      // fixed in the form, so that a second press after a lost answer repeats the same request.
      const shown = path === form.path.trim() ? folder.data?.suggested : undefined;
      const { copyFiles = shown?.copyFiles ?? [], setup = shown?.setup ?? null } = form;
      edit({ copyFiles, setup });
      const { repository } = await queryClient.fetchQuery(folderQuery(form.path.trim(), host));
      const { name, isolation = repository ? 'worktree' : 'none' } = form;
      const body: NewWorkspace = {
        name,
        path: form.path.trim(),
        isolation,
        copyFiles,
        setup,
        host,
        settings,
      };
      workspaceId = (await write<WorkspaceView>('POST', '/workspaces', body)).id;
      edit({ workspaceId });
    }
    if (text.trim()) await write<SessionView>('POST', `${workspacePath(workspaceId)}/sessions`, { text });
    await navigate({ to: '/workspaces/$workspaceId', params: { workspaceId } });
    setForm(BLANK);
  }, 'workspace');

  const choosePath = (typed: string) =>
    edit({ path: typed, isolation: undefined, copyFiles: undefined, setup: undefined });

  return { form, edit, choosePath, host, folder, settings, create, clear: () => setForm(BLANK) };
}
