import { Button, Group, Switch, Text } from '@mantine/core';
import {
  IconGitMerge,
  IconGitPullRequest,
  IconGitPullRequestClosed,
  IconGitPullRequestDraft,
} from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { STAGE_WORDS, type FollowedPullRequest, type WorkspaceView } from '#events';
import { STAGE_TONES } from '../../core/workspaces/stages';
import { useAction } from '../../engine/api/use-action';
import { ActionButton } from '../../engine/controls/action-button';
import { FirstFew } from '../../engine/controls/first-few';
import { InlineError } from '../../engine/controls/inline-error';
import { Loaded } from '../../engine/controls/loaded';
import { Notice } from '../../engine/controls/notice';
import { Sentence } from '../../engine/controls/sentence';
import { Writes } from '../../engine/controls/writes';
import { ArchiveButton } from '../git/archive-button';
import { pullRequestQuery } from '../git/queries';
import { Checks } from './checks';
import { Feedback } from './feedback';
import { ForgeLink } from './forge-link';
import { MergeDialog } from './merge-dialog';

const ICONS = {
  open: IconGitPullRequest,
  draft: IconGitPullRequestDraft,
  merged: IconGitMerge,
  closed: IconGitPullRequestClosed,
};

export function PullRequest({ workspace }: { workspace: WorkspaceView }) {
  return (
    <section aria-label="Pull request">
      <Loaded query={useQuery(pullRequestQuery(workspace.id))}>
        {(pullRequest) => <Card workspace={workspace} pullRequest={pullRequest} />}
      </Loaded>
    </section>
  );
}

function Card({ workspace, pullRequest }: { workspace: WorkspaceView; pullRequest: FollowedPullRequest }) {
  const { id, actsOnPullRequest } = workspace;
  const { state, program, url, number, title, head, checks, feedback, problem, otherWork } = pullRequest;
  const [merging, setMerging] = useState<string | null>(null);
  const openIds = feedback.filter(({ status }) => status === 'open').map((each) => each.id);
  const refresh = useAction((write) => write('POST /workspaces/:id/pull-request/refresh', { id }));
  const fixAll = useAction((write) =>
    write('POST /workspaces/:id/pull-request/fix', { id, body: { ids: openIds } }),
  );
  const choose = useAction((write, act: boolean) =>
    write('PATCH /workspaces/:id/pull-request', { id, body: { act } }),
  );
  const isOpen = state === 'open' || state === 'draft';
  const stage = isOpen ? (workspace.stage ?? 'in_review') : state;
  const note = problem?.detail ?? (otherWork && `The workspace is not archived. ${otherWork}`);
  return (
    <Notice
      tone={problem?.needsOwner ? 'warning' : STAGE_TONES[stage]}
      icon={ICONS[state]}
      title={
        <>
          {state === 'draft' && 'Draft · '}
          {STAGE_WORDS[stage]} ·{' '}
          <ForgeLink href={url}>
            {program === 'glab' ? '!' : '#'}
            {number} {title}
          </ForgeLink>
        </>
      }
      action={state === 'merged' && <ArchiveButton workspace={workspace} />}
    >
      {note && (
        <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
          <Sentence text={note} />
        </Text>
      )}
      {isOpen && checks.length > 0 && <Checks checks={checks} />}
      {feedback.length > 0 && (
        <div>
          <FirstFew items={feedback} few={3} nouns="checks and comments">
            {(each) => <Feedback key={each.id} workspaceId={id} feedback={each} />}
          </FirstFew>
        </div>
      )}
      {state !== 'merged' && (
        <Writes ownerOnly>
          <Group gap={6} justify="flex-end">
            {isOpen && workspace.branch && (
              <Switch
                mr="auto"
                label="Work on feedback automatically"
                checked={actsOnPullRequest}
                onChange={({ currentTarget }) => choose.mutate(currentTarget.checked)}
              />
            )}
            {openIds.length > 1 && (
              <ActionButton action={fixAll}>Hand over all {openIds.length}</ActionButton>
            )}
            <ActionButton action={refresh}>Refresh</ActionButton>
            {state === 'open' && (
              <Button
                variant={stage === 'approved' ? 'filled' : 'default'}
                disabled={head === null}
                onClick={() => setMerging(head)}
              >
                Merge…
              </Button>
            )}
          </Group>
        </Writes>
      )}
      <InlineError error={refresh.error ?? fixAll.error ?? choose.error} />
      {merging && (
        <MergeDialog
          workspace={workspace}
          pullRequest={pullRequest}
          head={merging}
          onClose={() => setMerging(null)}
        />
      )}
    </Notice>
  );
}
