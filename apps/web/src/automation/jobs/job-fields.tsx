import { Input, Radio, SimpleGrid, Textarea } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { Check, PermissionMode, Recipe } from '#events';
import { PERMISSION_MODES } from '../../core/agents/permission-modes';
import { PromptButtons } from '../../core/workspaces/prompt-buttons';
import { CheckFields } from '../../proof/checks/check-fields';
import { filledChecks } from '../../proof/checks/safeguards';
import { Notice } from '../../engine/controls/notice';
import { Instructions } from '../instructions/instructions';
import { LimitFields } from '../loops/limit-fields';
import type { JobChoices, JobDefaults } from './job';
import { LaneFields } from './lane-fields';
import { IssueField } from './issue-field';

interface Props {
  defaults: JobDefaults;
  job: JobChoices;
  /** The checks that the folder suggested. */
  suggested: Check[] | undefined;
  prompts: Recipe['prompts'];
  /** Tasks to work through are a job without a goal. */
  hasTasks?: boolean;
  /** The workspace, if it has a stopped job that this start may take up. */
  stoppedIn?: string;
  onChange: (change: JobChoices) => void;
}

export function JobFields({
  defaults,
  job,
  suggested,
  prompts,
  hasTasks = false,
  stoppedIn,
  onChange,
}: Props) {
  const shown = { ...defaults, ...job };
  return (
    <>
      {defaults.hasBranch && <IssueField folder={defaults.folder} goal={shown.goal} onChange={onChange} />}
      <Textarea
        label="Goal"
        data-field="goal"
        placeholder="What should be true when you come back?"
        description={
          stoppedIn
            ? `Keep it${hasTasks ? ', or leave it empty,' : ''} to go on with the stopped job: its tasks, notebook and instructions. Another goal begins a new job, without that notebook and those instructions.`
            : hasTasks
              ? 'Leave it empty to work through the open tasks as they are.'
              : 'The agent breaks it into tasks, then works through them.'
        }
        required={!hasTasks}
        withAsterisk={false}
        autosize
        minRows={3}
        maxRows={14}
        value={shown.goal}
        onChange={(event) => onChange({ goal: event.currentTarget.value })}
      />
      <PromptButtons prompts={prompts} text={shown.goal} onChange={(goal) => onChange({ goal })} />
      {stoppedIn && (
        <Instructions
          workspaceId={stoppedIn}
          title="Instructions of the stopped job"
          states={['pending', 'unknown', 'delivered']}
        />
      )}
      <CheckFields value={shown} suggested={suggested} onChange={onChange} />
      {filledChecks(shown.checks).length === 0 && (
        <Notice
          tone="warning"
          icon={IconAlertTriangle}
          title="There is no check, so you will have only the agent’s word that the job is done."
        />
      )}
      {defaults.hasBranch && (
        <LaneFields
          parallel={shown.parallel}
          land={shown.land}
          pullRequest={shown.pullRequest}
          onChange={onChange}
        />
      )}
      <Radio.Group<PermissionMode>
        label="Permissions"
        description={`Only “${PERMISSION_MODES.auto.label}” runs unattended. In any other mode the loop waits at each approval.`}
        value={job.permissionMode ?? null}
        onChange={(permissionMode) => onChange({ permissionMode })}
      >
        <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="xs" mt={4} mb={10}>
          {Object.entries(PERMISSION_MODES).map(([mode, { label, meaning }]) => (
            <Radio key={mode} value={mode} label={label} description={meaning} required />
          ))}
        </SimpleGrid>
      </Radio.Group>
      <Input.Wrapper
        label="Limits"
        labelElement="div"
        description="The loop stops when it reaches one of these, until you raise it."
        styles={{ description: { marginTop: 6 } }}
      >
        <LimitFields
          limits={defaults.limits}
          typed={job.limits ?? {}}
          onChange={(limits) => onChange({ limits })}
        />
      </Input.Wrapper>
    </>
  );
}
