import { CloseButton } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import { IconAlertTriangle, IconArchive, IconClock, IconEraser, type Icon } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { WorkspaceView } from '#events';
import { Writes } from '../../engine/controls/writes';
import { useAction } from '../../engine/api/use-action';
import { ActionButton } from '../../engine/controls/action-button';
import { InlineError } from '../../engine/controls/inline-error';
import { Notice } from '../../engine/controls/notice';
import { Output } from '../../engine/controls/output';
import { Sentence } from '../../engine/controls/sentence';
import type { Tone } from '../../engine/theme/tone';
import { faultSentence } from './fault';
import { FolderProblemNotice } from './folder-problem-notice';

interface Props {
  workspace: WorkspaceView;
  /** How its purge or deletion is going. */
  children?: ReactNode;
}

export function WorkspaceNotices({ workspace, children }: Props) {
  const { id, status, failure, fault, folderProblem, survivors } = workspace;
  return (
    <>
      {status === 'preparing' && (
        <Notice
          tone="accent"
          icon={IconClock}
          title="Preparing the workspace. Messages wait until it is ready."
        />
      )}
      {folderProblem && <FolderProblemNotice workspace={workspace} problem={folderProblem} />}
      {fault && (
        <Obstacle
          text={`${faultSentence(fault)} Nothing new starts here until you retry. Other workspaces are not affected.`}
          output={fault.error}
          workspaceId={id}
          remedy={['Retry', 'POST /workspaces/:id/retry']}
        />
      )}
      {/* One route retries both, and it takes the fault first. */}
      {status === 'failed' && !fault && (
        <Obstacle
          text={failure?.error ?? 'Setup failed.'}
          output={failure?.output}
          workspaceId={id}
          remedy={['Retry', 'POST /workspaces/:id/retry']}
        />
      )}
      {status === 'archived' && (
        <Obstacle
          tone="quiet"
          icon={IconArchive}
          text="This workspace is archived. Its files are kept."
          workspaceId={id}
          remedy={['Unarchive', 'POST /workspaces/:id/unarchive']}
        />
      )}
      {children}
      {status === 'purged' && (
        <Obstacle
          tone="quiet"
          icon={IconEraser}
          text="This workspace is purged. Its files are saved in a checkpoint."
          workspaceId={id}
          remedy={['Restore', 'POST /workspaces/:id/restore']}
        />
      )}
      {survivors.length > 0 && (
        <Obstacle
          text="Reprise could not end these processes, so nothing runs here. End them yourself, then dismiss this."
          output={survivors.map(({ pid, command }) => `${command} (process ${pid})`).join('\n')}
          workspaceId={id}
          remedy={['Dismiss', 'DELETE /workspaces/:id/survivors']}
        />
      )}
      {workspace.checkpointError !== null && (
        <Notice
          tone="warning"
          icon={IconAlertTriangle}
          title="The last checkpoint could not be saved, so you cannot rewind to it."
        >
          <Output text={workspace.checkpointError} />
        </Notice>
      )}
      <Warnings workspace={workspace} />
    </>
  );
}

type Remedy =
  `POST /workspaces/:id/${'retry' | 'unarchive' | 'restore'}` | 'DELETE /workspaces/:id/survivors';

interface ObstacleProps {
  tone?: Tone;
  icon?: Icon;
  text: string;
  output?: string;
  workspaceId: string;
  remedy: [label: string, route: Remedy];
}

function Obstacle({
  tone = 'danger',
  icon = IconAlertTriangle,
  text,
  output,
  workspaceId,
  remedy,
}: ObstacleProps) {
  const [label, route] = remedy;
  const action = useAction((write) => write(route, { id: workspaceId }));
  return (
    <Notice
      tone={tone}
      icon={icon}
      title={<Sentence text={text} />}
      action={
        <Writes ownerOnly>
          <ActionButton action={action}>{label}</ActionButton>
        </Writes>
      }
    >
      {output && <Output text={output} />}
      <InlineError error={action.error} />
    </Notice>
  );
}

function Warnings({ workspace }: { workspace: WorkspaceView }) {
  const [hidden, setHidden] = useLocalStorage<string[] | undefined>({
    key: `reprise.hiddenWarnings.${workspace.id}`,
    getInitialValueInEffect: false,
  });
  return workspace.warnings
    .filter((warning) => !hidden?.includes(warning))
    .map((warning) => (
      <Notice
        key={warning}
        tone="warning"
        icon={IconAlertTriangle}
        title={<Sentence text={warning} />}
        action={
          <CloseButton
            aria-label="Hide this warning"
            onClick={() => setHidden([...(hidden ?? []), warning])}
          />
        }
      />
    ));
}
