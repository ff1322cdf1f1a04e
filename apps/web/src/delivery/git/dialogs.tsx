import { Checkbox, Code, Text, Textarea, TextInput } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import {
  counted,
  LIMITS,
  type GitStatusView,
  type NewCommit,
  type NewPullRequest,
  type WorkspaceView,
} from '#events';
import { submitOnEnter } from '../../engine/controls/enter';
import { InlineError } from '../../engine/controls/inline-error';
import { Notice } from '../../engine/controls/notice';
import { Output } from '../../engine/controls/output';
import { Sentence } from '../../engine/controls/sentence';
import { OperationDialog } from './operation-dialog';
import { draftQuery, gitStatusQuery } from './queries';
import { useOperationDraft } from './use-operation-draft';

interface Props {
  workspace: WorkspaceView;
  status: GitStatusView;
  onClose: () => void;
}

function LeftOut({ status: { uncommitted } }: Pick<Props, 'status'>) {
  if (uncommitted === 0) return null;
  return (
    <Text size="sm" c="var(--warning)">
      {counted(uncommitted, 'file')} {uncommitted === 1 ? 'is' : 'are'} not committed, and will be left out.
    </Text>
  );
}

export function CommitDialog({ workspace, status, onClose }: Props) {
  const drafted = useQuery(draftQuery(workspace.id)).data;
  const { edits, edit, onAccepted } = useOperationDraft<NewCommit>('commit', workspace.id);
  /** Set once the server has named them, after which a commit takes them as they are. */
  const [marked, setMarked] = useState<string[] | null>(null);
  const message = edits.message ?? drafted?.title ?? '';
  const body = { message, allowConflictMarkers: marked !== null };
  return (
    <OperationDialog
      title={`Commit ${counted(status.uncommitted, 'file')}`}
      verb={marked ? 'Commit with the markers' : 'Commit'}
      send={(write) => write('POST /workspaces/:id/git/commit', { id: workspace.id, body })}
      hooksOf={workspace.id}
      asksAbout={({ code, files = [] }) => {
        if (code === 'conflict_markers') setMarked(files);
        return code === 'conflict_markers';
      }}
      disabled={!message.trim()}
      onAccepted={onAccepted}
      onClose={onClose}
    >
      <Textarea
        data-autofocus
        label="Commit message"
        data-field="message"
        description="Every change is committed, untracked files included. Shift-Enter starts a new line."
        autosize
        minRows={3}
        maxRows={12}
        value={message}
        onChange={(event) => edit({ message: event.currentTarget.value })}
        // Once it asks, only the button answers.
        onKeyDown={marked ? undefined : submitOnEnter}
      />
      {marked && (
        <div role="alert">
          <Notice tone="warning" icon={IconAlertTriangle} title="These files have conflict markers.">
            <Output text={marked.join('\n')} />
          </Notice>
        </div>
      )}
    </OperationDialog>
  );
}

/** Empty if all of them are the workspace's own. */
function originsOf({ ahead, merge }: GitStatusView): string {
  if (!ahead || !merge || merge.commits === ahead) return '';
  const fromUpstream = merge.commits - ahead - Number(merge.mergeCommit);
  const parts = [
    `${ahead} from this workspace`,
    fromUpstream > 0 && `${fromUpstream} from its upstream`,
    merge.mergeCommit && 'a merge commit',
  ];
  return `: ${new Intl.ListFormat('en-GB').format(parts.flatMap((part) => part || []))}`;
}

export function MergeDialog({ workspace, status, onClose }: Props) {
  // No event tells of what the owner has committed in their checkout.
  const { isFetchedAfterMount } = useQuery({ ...gitStatusQuery(workspace.id), refetchOnMount: 'always' });
  return (
    <OperationDialog
      title="Merge locally"
      verb="Merge"
      send={(write) => write('POST /workspaces/:id/git/merge', { id: workspace.id, body: { confirm: true } })}
      disabled={!isFetchedAfterMount}
      onClose={onClose}
    >
      <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
        <Code>{workspace.baseBranch}</Code> gains {counted(status.merge?.commits ?? 0, 'commit')}
        {originsOf(status)}. This changes your own checkout at <Code>{workspace.path}</Code>. Nothing is
        pushed.
      </Text>
      {status.uncommitted > 0 && (
        <Text size="sm" c="var(--warning)">
          The workspace has {counted(status.uncommitted, 'file')} to commit first.
        </Text>
      )}
    </OperationDialog>
  );
}

export function LandDialog({ workspace, status, onClose }: Props) {
  const [squash, setSquash] = useState(false);
  return (
    <OperationDialog
      title={`Land on ${workspace.baseBranch}`}
      verb="Land"
      send={(write) => write('POST /workspaces/:id/land', { id: workspace.id, body: { squash } })}
      hooksOf={workspace.id}
      onClose={onClose}
    >
      <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
        Reprise merges the branch aside
        {workspace.checks.length > 0
          ? ', checks that commit on a clean copy, and only then'
          : ' and, with no check to run,'}{' '}
        moves <Code>{workspace.baseBranch}</Code>. A conflict or a failure goes back to the agent. Nothing is
        pushed.
      </Text>
      <Checkbox
        label="Squash into one commit"
        checked={squash}
        onChange={(event) => setSquash(event.currentTarget.checked)}
      />
      {status.uncommitted > 0 && (
        <Text size="sm" c="var(--warning)">
          The workspace has {counted(status.uncommitted, 'file')} to commit first.
        </Text>
      )}
    </OperationDialog>
  );
}

export function PullRequestDialog({ workspace, status, onClose }: Props) {
  const drafted = useQuery(draftQuery(workspace.id));
  const { edits, edit, onAccepted } = useOperationDraft<NewPullRequest>('pullRequest', workspace.id);
  const { title = '', body = '', draft = false } = { ...drafted.data, ...edits };
  const problem = status.pullRequestProblem;
  return (
    <OperationDialog
      title="Open a pull request"
      verb="Push and open"
      send={(write) =>
        write('POST /workspaces/:id/pull-request', { id: workspace.id, body: { title, body, draft } })
      }
      hooksOf={workspace.id}
      disabled={problem !== null || !title.trim() || !body.trim()}
      onAccepted={onAccepted}
      onClose={onClose}
    >
      {problem && (
        <Text role="alert" size="sm" c="var(--warning)">
          <Sentence text={problem} />
        </Text>
      )}
      <TextInput
        data-autofocus
        label="Title"
        data-field="title"
        value={title}
        onChange={(event) => edit({ title: event.currentTarget.value })}
      />
      <Textarea
        label="Description"
        data-field="body"
        description="Drafted from the goal, the tasks and the evidence."
        autosize
        minRows={6}
        maxRows={16}
        maxLength={LIMITS.pullRequestBody}
        value={body}
        onChange={(event) => edit({ body: event.currentTarget.value })}
      />
      <Checkbox
        label="Open it as a draft"
        checked={draft}
        onChange={(event) => edit({ draft: event.currentTarget.checked })}
      />
      <LeftOut status={status} />
      <InlineError error={drafted.error} />
    </OperationDialog>
  );
}
