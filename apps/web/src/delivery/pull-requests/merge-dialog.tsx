import { NativeSelect, Text } from '@mantine/core';
import { useState } from 'react';
import { STAGE_WORDS, type FollowedPullRequest, type MergeMethod, type WorkspaceView } from '#events';
import { OperationDialog } from '../git/operation-dialog';

const METHODS: { value: MergeMethod; label: string }[] = [
  { value: 'merge', label: 'Merge its commits' },
  { value: 'squash', label: 'Squash them into one' },
  { value: 'rebase', label: 'Rebase them' },
];

interface Props {
  workspace: WorkspaceView;
  pullRequest: FollowedPullRequest;
  /** The commit that was on screen at the press. */
  head: string;
  onClose: () => void;
}

export function MergeDialog({
  workspace: { id, stage },
  pullRequest: { program, base },
  head,
  onClose,
}: Props) {
  const [method, setMethod] = useState<MergeMethod>('merge');
  const methods = METHODS.filter(({ value }) => program === 'gh' || value !== 'rebase');
  return (
    <OperationDialog
      title={`Merge on ${program === 'gh' ? 'GitHub' : 'GitLab'}`}
      verb="Merge"
      send={(write) => write('POST /workspaces/:id/pull-request/merge', { id, body: { head, method } })}
      onClose={onClose}
    >
      <Text size="sm">
        Commit {head.slice(0, 7)} goes into {base}. {stage && `Its state: ${STAGE_WORDS[stage]}.`}
      </Text>
      <NativeSelect
        label="How"
        data={methods}
        value={method}
        onChange={({ currentTarget }) => setMethod(methods[currentTarget.selectedIndex]?.value ?? 'merge')}
      />
    </OperationDialog>
  );
}
