import { Button, Group, SimpleGrid, Title } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Navigate, useNavigate, useParams } from '@tanstack/react-router';
import type {
  FolderView,
  LoopView,
  SandboxSetting,
  SettingsChange,
  WorkspaceChange,
  WorkspaceView,
} from '#events';
import { Writes } from '../../engine/controls/writes';
import { SettingsFields } from '../../core/agents/settings-fields';
import { approvedFileIn } from '../../core/workspaces/approved-file';
import { folderQuery } from '../../core/workspaces/queries';
import { RepositoryFileNotice } from '../../core/workspaces/repository-file-notice';
import { defaultSandbox } from '../../core/workspaces/sandbox';
import { SandboxFields } from '../../core/workspaces/sandbox-fields';
import { loopQuery } from '../../automation/loops/queries';
import { safeguardsIn } from '../../proof/checks/safeguards';
import { useAction } from '../../engine/api/use-action';
import { ActionForm } from '../../engine/controls/action-form';
import { InlineError } from '../../engine/controls/inline-error';
import { Loaded } from '../../engine/controls/loaded';
import { useDraft } from '../../engine/storage/use-draft';
import { FinalReviewFields } from '../../automation/reviews/final-review-fields';
import { useNarrow } from '../../engine/theme/use-narrow';
import {
  linkToNewWork,
  loopStartOf,
  safeguardsOf,
  type JobChoices,
  type JobDefaults,
} from '../../automation/jobs/job';
import { JobAgentFields } from '../../automation/jobs/job-agent-fields';
import { JobFields } from '../../automation/jobs/job-fields';
import { PageBody } from '../page/page';
import { WorkspaceFrame } from './workspace-frame';

const BLANK: JobChoices & { settings?: SettingsChange; sandbox?: SandboxSetting } = {};

export function JobPage() {
  const { workspaceId } = useParams({ from: '/shell/workspaces/$workspaceId/job' });
  const query = useQuery(loopQuery(workspaceId));
  const narrow = useNarrow();
  if (query.data?.enabled) return <Navigate {...linkToNewWork(workspaceId, !narrow)} replace />;
  return (
    <WorkspaceFrame workspaceId={workspaceId}>
      {(workspace) => (
        <Loaded query={query}>{(loop) => <JobForm workspace={workspace} loop={loop} />}</Loaded>
      )}
    </WorkspaceFrame>
  );
}

function JobForm({ workspace, loop }: { workspace: WorkspaceView; loop: LoopView }) {
  const { id, path, host, checks } = workspace;
  const navigate = useNavigate();
  const narrow = useNarrow();
  const [job, setJob] = useDraft(`job.${id}`, BLANK);
  const edit = (change: typeof job) => setJob((before) => ({ ...before, ...change }));
  const folder = useQuery(folderQuery(path, host));
  const suggested = folder.data?.suggested;
  // A workspace keeps what it was made with. One without checks may take the file's.
  const file = checks.length === 0 ? folder.data?.file : null;
  const approved = file ? approvedFileIn(folder.data)?.recipe : undefined;
  const sandboxIn = (found: FolderView | undefined) =>
    job.sandbox ?? (workspace.sandbox || defaultSandbox(found?.sandbox));
  const shownSettings = { ...workspace.settings, ...job.settings };
  const defaults: JobDefaults = {
    goal: (loop.summary ? null : loop.goal) ?? '',
    ...safeguardsIn(approved?.checks?.length && workspace.protectedPaths.length === 0 ? approved : workspace),
    checks: checks.length > 0 ? checks : (suggested?.checks ?? []),
    limits: loop.limits,
    parallel: loop.parallel,
    land: loop.land,
    pullRequest: loop.pullRequest && { ...loop.pullRequest, act: workspace.actsOnPullRequest },
    folder: { path, host },
    hasBranch: workspace.branch !== null,
    finalReview: loop.finalReview,
    fallback: loop.fallback,
    agent: shownSettings.agent,
  };

  const start = useAction(async (write) => {
    const settings = { ...job.settings, permissionMode: job.permissionMode };
    const sandbox = sandboxIn(folder.data ?? (await folder.refetch({ cancelRefetch: false })).data);
    const change: WorkspaceChange = { ...safeguardsOf(defaults, job), sandbox, settings };
    const body = loopStartOf(defaults, job);
    await write('POST /start-validation', { body: { job: body } });
    await write('PATCH /workspaces/:id', { id, body: change });
    await write('POST /workspaces/:id/auto-loop', { id, body });
    setJob(BLANK);
    await navigate(linkToNewWork(id, !narrow));
  }, 'job');

  return (
    <PageBody width={580}>
      <Writes ownerOnly>
        <ActionForm action={start}>
          <Title order={2} fz="xl">
            Start a job
          </Title>
          {file && (file.status !== 'approved' || Boolean(approved?.checks?.length)) && (
            <RepositoryFileNotice
              file={file}
              host={host}
              effect="Approving it fills in the checks here. The rest is for new workspaces."
            />
          )}
          <JobFields
            prompts={{ ...approved?.prompts, ...workspace.prompts }}
            defaults={defaults}
            job={job}
            suggested={checks.length === 0 ? suggested?.checks : undefined}
            hasTasks={loop.tasks.done < loop.tasks.total}
            stoppedIn={loop.phase && !loop.summary ? id : undefined}
            onChange={edit}
          />
          <SimpleGrid cols={{ base: 1, xs: 2 }}>
            <SettingsFields
              host={host}
              withPermissions={false}
              value={shownSettings}
              onChange={(change) => edit({ settings: { ...job.settings, ...change } })}
            />
          </SimpleGrid>
          <JobAgentFields host={host} defaults={defaults} job={job} onChange={edit} />
          <SandboxFields
            value={sandboxIn(folder.data)}
            host={folder.data?.sandbox}
            onChange={(sandbox) => edit({ sandbox })}
          />
          <FinalReviewFields
            host={host}
            defaults={shownSettings}
            chosen={{ ...defaults, ...job }.finalReview}
            onChange={(finalReview) => edit({ finalReview })}
          />
          <InlineError error={start.error} />
          <Group justify="flex-end">
            <Button size="sm" type="submit" loading={start.isPending}>
              Start the job
            </Button>
          </Group>
        </ActionForm>
      </Writes>
    </PageBody>
  );
}
