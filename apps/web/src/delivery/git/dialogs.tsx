import { Checkbox, Code, Text, Textarea, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { LIMITS, type GitStatusView, type NewCommit, type NewPullRequest, type WorkspaceView } from '#events';
import { count } from '../../engine/controls/count';
import { submitOnEnter } from '../../engine/controls/enter';
import { InlineError } from '../../engine/controls/inline-error';
import { Sentence } from '../../engine/controls/sentence';
import { useDraft } from '../../engine/storage/use-draft';
import { OperationDialog } from './operation-dialog';
import { draftQuery } from './queries';

interface Props {
  workspace: WorkspaceView;
  status: GitStatusView;
  onClose: () => void;
}

const UNEDITED: Partial<NewCommit & NewPullRequest> = {};

function LeftOut({ status: { uncommitted } }: Pick<Props, 'status'>) {
  if (uncommitted === 0) return null;
  return (
    <Text size="sm" c="var(--warning)">
      {count(uncommitted, 'file')} {uncommitted === 1 ? 'is' : 'are'} not committed, and will be left out.
    </Text>
  );
}

export function CommitDialog({ workspace, status, onClose }: Props) {
  const drafted = useQuery(draftQuery(workspace.id)).data;
  const [edits, setEdits] = useDraft(`commit.${workspace.id}`, UNEDITED);
  const message = edits.message ?? drafted?.title ?? '';
  return (
    <OperationDialog
      title={`Commit ${count(status.uncommitted, 'file')}`}
      verb="Commit"
      send={(write) => write('POST /workspaces/:id/git/commit', { id: workspace.id, body: { message } })}
      disabled={!message.trim()}
      onAccepted={() => setEdits(UNEDITED)}
      onClose={onClose}
    >
      <Textarea
        data-autofocus
        label="Commit message"
        description="Every change is committed, untracked files included. Shift-Enter starts a new line."
        autosize
        minRows={3}
        maxRows={12}
        value={message}
        onChange={(event) => setEdits({ message: event.currentTarget.value })}
        onKeyDown={submitOnEnter}
      />
    </OperationDialog>
  );
}

export function MergeDialog({ workspace, status, onClose }: Props) {
  return (
    <OperationDialog
      title="Merge locally"
      verb="Merge"
      send={(write) => write('POST /workspaces/:id/git/merge', { id: workspace.id, body: { confirm: true } })}
      onClose={onClose}
    >
      <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
        This merges {count(status.ahead ?? 0, 'commit')} into <Code>{workspace.baseBranch}</Code> and changes
        your own checkout at <Code>{workspace.path}</Code>. Nothing is pushed.
      </Text>
      <LeftOut status={status} />
    </OperationDialog>
  );
}

export function PullRequestDialog({ workspace, status, onClose }: Props) {
  const drafted = useQuery(draftQuery(workspace.id));
  const [edits, setEdits] = useDraft(`pullRequest.${workspace.id}`, UNEDITED);
  const { title = '', body = '', draft = false } = { ...drafted.data, ...edits };
  const problem = status.pullRequestProblem;
  return (
    <OperationDialog
      title="Open a pull request"
      verb="Push and open"
      send={(write) =>
        write('POST /workspaces/:id/pull-request', { id: workspace.id, body: { title, body, draft } })
      }
      disabled={problem !== null || !title.trim() || !body.trim()}
      onAccepted={() => setEdits(UNEDITED)}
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
        value={title}
        onChange={(event) => setEdits({ ...edits, title: event.currentTarget.value })}
      />
      <Textarea
        label="Description"
        description="Drafted from the goal, the tasks and the evidence."
        autosize
        minRows={6}
        maxRows={16}
        maxLength={LIMITS.pullRequestBody}
        value={body}
        onChange={(event) => setEdits({ ...edits, body: event.currentTarget.value })}
      />
      <Checkbox
        label="Open it as a draft"
        checked={draft}
        onChange={(event) => setEdits({ ...edits, draft: event.currentTarget.checked })}
      />
      <LeftOut status={status} />
      <InlineError error={drafted.error} />
    </OperationDialog>
  );
}
