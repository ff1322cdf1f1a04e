import { useDebouncedValue } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import {
  DEFAULT_LOOP_LIMITS,
  shorten,
  type AgentSettings,
  type AgentView,
  type NewWorkspace,
  type NewWorkspaceBody,
  type SessionMode,
} from '#events';
import { approvedFileIn, sandboxFor } from '../../core/workspaces/approved-file';
import { folderQuery } from '../../core/workspaces/queries';
import { safeguardsIn, type Safeguards } from '../../proof/checks/safeguards';
import { queryClient } from '../../engine/api/query-client';
import { useAction } from '../../engine/api/use-action';
import { useDraft } from '../../engine/storage/use-draft';
import {
  issueOf,
  linkToNewWork,
  loopStartOf,
  safeguardsOf,
  type JobChoices,
  type JobDefaults,
} from '../../automation/jobs/job';
import { useNarrow } from '../../engine/theme/use-narrow';

/** Only what the owner chose. The rest follows the folder's suggestions and the server's defaults. */
interface Form extends NewWorkspace {
  text: string;
  mode?: SessionMode;
  isJob?: boolean;
  job?: JobChoices;
  /** Set once the workspace exists, so that trying again only sends the first message or starts the job. */
  workspaceId?: string;
}

const BLANK: Form = { name: '', path: '', text: '' };
const TYPING_MS = 250;
const NAME_LENGTH = 60;

/** Undefined for no text, and then the server names the workspace after its folder. */
const nameFrom = (text = '') => shorten(text.trim().split('\n', 1).join('').trim(), NAME_LENGTH) || undefined;

/** One field takes either. */
function startingPointOf(typed = ''): Pick<NewWorkspace, 'branch' | 'pullRequest'> {
  const named = typed.trim() || undefined;
  return /^(https?:|[#!]\d+$)/.test(named ?? '') ? { pullRequest: named } : { branch: named };
}

export function useNewWorkspace(agents: AgentView[]) {
  const navigate = useNavigate();
  const narrow = useNarrow();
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

  // Only suggestions on screen are used, since a command must never run unseen.
  const seen = path === form.path.trim() ? folder.data : undefined;
  const shown = seen?.suggested;
  const isInPlace = form.isolation === 'none';
  const { isJob = false, job = {} } = form;
  const editJob = (change: JobChoices) =>
    setForm((before) => ({ ...before, job: { ...before.job, ...change } }));
  const jobDefaults: JobDefaults = {
    goal: '',
    ...safeguardsIn(shown),
    limits: DEFAULT_LOOP_LIMITS,
    parallel: null,
    land: false,
    pullRequest: null,
    folder: { path, host },
    hasBranch: !isInPlace && Boolean(seen?.repository?.baseCommit),
    finalReview: null,
    fallback: null,
    agent: settings.agent,
  };

  const create = useAction(async (write) => {
    const { text, mode } = form;
    let { workspaceId } = form;
    const forJob = (defaults: Safeguards) => ({
      ...safeguardsOf(defaults, job),
      settings: { ...settings, permissionMode: job.permissionMode },
    });
    // Before anything is saved, since a later step that is refused would leave a workspace without its work.
    await write('POST /start-validation', {
      body: isJob ? { job: loopStartOf(jobDefaults, job) } : { text: text.trim() ? text : undefined },
    });
    if (!workspaceId) {
      const found = await queryClient.fetchQuery(folderQuery(form.path.trim(), host));
      // An approved file has been seen before, so it also holds for a press that outran the folder's answer.
      const file = approvedFileIn(seen ?? found, isInPlace);
      const suggested = shown ?? file?.recipe;
      const safeguards = safeguardsIn(suggested);
      // Suggestions are fixed in the form, so that a second press after a lost answer repeats the same request.
      const { copyFiles = suggested?.copyFiles ?? [], setup = suggested?.setup ?? null } = form;
      edit({ copyFiles, setup });
      if (isJob) editJob(safeguardsOf(safeguards, job));
      const { isolation = found.repository ? 'worktree' : 'none', sandbox = sandboxFor(found, isInPlace) } =
        form;
      edit({ sandbox });
      const body: NewWorkspaceBody = {
        name: form.name.trim() || nameFrom(isJob ? (issueOf(job)?.title ?? job.goal) : text),
        path: form.path.trim(),
        isolation,
        ...(isolation === 'worktree' && startingPointOf(form.branch)),
        copyFiles,
        setup,
        sandbox,
        host,
        settings,
        fileDigest: file?.digest,
        ...(isJob && forJob(safeguards)),
      };
      workspaceId = (await write('POST /workspaces', { body })).id;
      edit({ workspaceId });
    } else if (isJob) await write('PATCH /workspaces/:id', { id: workspaceId, body: forJob(jobDefaults) });

    if (isJob)
      await write('POST /workspaces/:id/auto-loop', { id: workspaceId, body: loopStartOf(jobDefaults, job) });
    else if (text.trim() || mode === 'orchestrator')
      await write('POST /workspaces/:id/sessions', {
        id: workspaceId,
        body: { text: text.trim() ? text : undefined, mode },
      });
    await navigate(linkToNewWork(workspaceId, isJob && !narrow));
    setForm(BLANK);
  }, 'workspace');

  const choosePath = (typed: string) =>
    edit({
      path: typed,
      isolation: undefined,
      branch: undefined,
      copyFiles: undefined,
      setup: undefined,
      sandbox: undefined,
    });

  return {
    form,
    edit,
    editJob,
    jobDefaults,
    choosePath,
    host,
    folder,
    prompts: approvedFileIn(seen, isInPlace)?.recipe.prompts,
    settings,
    create,
    clear: () => setForm(BLANK),
  };
}
