import {
  Button,
  Group,
  Loader,
  SegmentedControl,
  Select,
  SimpleGrid,
  Text,
  Textarea,
  TextInput,
} from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { AgentView } from '#events';
import { Writes } from '../../engine/controls/writes';
import { SettingsFields } from '../../core/agents/settings-fields';
import { agentsQuery } from '../../core/agents/queries';
import { PromptButtons } from '../../core/workspaces/prompt-buttons';
import { RecentRepositories } from '../../core/workspaces/recent-repositories';
import { ActionForm } from '../../engine/controls/action-form';
import { InlineError } from '../../engine/controls/inline-error';
import { Loaded } from '../../engine/controls/loaded';
import { JobAgentFields } from '../../automation/jobs/job-agent-fields';
import { JobFields } from '../../automation/jobs/job-fields';
import { PlanFirst } from '../../automation/plans/plan-first';
import { FinalReviewFields } from '../../automation/reviews/final-review-fields';
import { PageBody, PageHeader } from '../page/page';
import { FolderOptions } from './folder-options';
import { useNewWorkspace } from './use-new-workspace';

export function NewWorkspacePage() {
  return (
    <>
      <PageHeader title="New workspace" />
      <Loaded query={useQuery(agentsQuery)}>
        {(agents) => (
          <PageBody width={580}>
            <Writes ownerOnly>
              <NewWorkspaceForm agents={agents} />
            </Writes>
          </PageBody>
        )}
      </Loaded>
    </>
  );
}

function NewWorkspaceForm({ agents }: { agents: AgentView[] }) {
  const { form, edit, editJob, jobDefaults, choosePath, host, folder, prompts, settings, create, clear } =
    useNewWorkspace(agents);
  const hosts = [...new Set(agents.map((agent) => agent.host))];
  const made = form.workspaceId !== undefined && !create.isPending;

  return (
    <ActionForm action={create}>
      <SegmentedControl
        aria-label="How to begin"
        data={[
          { value: 'chat', label: 'Chat with an agent' },
          { value: 'job', label: 'Run a job' },
        ]}
        value={form.isJob ? 'job' : 'chat'}
        onChange={(kind) => edit({ isJob: kind === 'job' })}
      />
      <TextInput
        label="Name"
        data-field="name"
        placeholder={`Optional. By default from the ${form.isJob ? 'goal' : 'first message'}.`}
        autoFocus
        disabled={made}
        value={form.name}
        onChange={(event) => edit({ name: event.currentTarget.value })}
      />
      {hosts.length > 1 && (
        <Select
          label="Host"
          data={hosts}
          disabled={made}
          value={host}
          onChange={(id) => id && edit({ host: id })}
        />
      )}
      <TextInput
        label="Folder"
        data-field="path"
        placeholder="~/code/my-project"
        required
        withAsterisk={false}
        spellCheck={false}
        autoCapitalize="none"
        disabled={made}
        rightSection={folder.isFetching && <Loader size={12} color="gray" />}
        error={folder.data?.problem ?? folder.error?.message}
        value={form.path}
        onChange={(event) => choosePath(event.currentTarget.value)}
      />
      {!made && <RecentRepositories host={host} path={form.path.trim()} onPick={choosePath} />}
      {!made && folder.data?.problem === null && (
        <FolderOptions folder={folder.data} host={host} chosen={form} onChange={edit} />
      )}
      {form.isJob ? (
        <JobFields
          defaults={jobDefaults}
          suggested={jobDefaults.checks}
          prompts={prompts}
          job={form.job ?? {}}
          onChange={editJob}
        />
      ) : (
        <Textarea
          label="First message"
          data-field="text"
          placeholder="What should the agent do?"
          autosize
          minRows={4}
          maxRows={14}
          value={form.text}
          onChange={(event) => edit({ text: event.currentTarget.value })}
          onKeyDown={({ key, metaKey, ctrlKey, currentTarget }) => {
            if (key === 'Enter' && (metaKey || ctrlKey)) currentTarget.form?.requestSubmit();
          }}
        />
      )}
      {!form.isJob && (
        <PromptButtons prompts={prompts} text={form.text} onChange={(text) => edit({ text })} />
      )}
      {!form.isJob && (
        <PlanFirst
          size="sm"
          description="The agent proposes stages, and each one waits for your approval."
          mode={form.mode}
          onChange={(mode) => edit({ mode })}
        />
      )}
      {!made && (
        <SimpleGrid cols={{ base: 1, xs: 2 }}>
          <SettingsFields
            host={host}
            withPermissions={!form.isJob}
            value={settings}
            onChange={(change) => edit({ settings: { ...form.settings, ...change } })}
          />
        </SimpleGrid>
      )}
      {form.isJob && (
        <JobAgentFields host={host} defaults={jobDefaults} job={form.job ?? {}} onChange={editJob} />
      )}
      {form.isJob && (
        <FinalReviewFields
          host={host}
          defaults={settings}
          chosen={form.job?.finalReview ?? null}
          onChange={(finalReview) => editJob({ finalReview })}
        />
      )}
      {made && (
        <Text size="sm">
          The workspace is made, but{' '}
          {form.isJob ? 'its job is still to be started' : 'its first message is still to be sent'}.
        </Text>
      )}
      <InlineError error={create.error} />
      <Group justify="flex-end" gap={8}>
        <Button size="sm" variant="subtle" color="gray" onClick={clear}>
          Clear
        </Button>
        <Button size="sm" type="submit" loading={create.isPending}>
          {form.isJob ? 'Start the job' : made ? 'Send the message' : 'Create workspace'}
        </Button>
      </Group>
    </ActionForm>
  );
}
