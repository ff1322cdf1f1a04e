import { CloseButton } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import { IconAlertTriangle, IconArchive, IconClock, IconEraser, type Icon } from '@tabler/icons-react';
import { lazy, Suspense } from 'react';
import type { WorkspaceView } from '#events';
import { Writes } from '../access/writes';
import { workspacePath } from '../api/queries';
import { useAction } from '../api/use-action';
import { ActionButton } from '../controls/action-button';
import { InlineError } from '../controls/inline-error';
import { Notice } from '../controls/notice';
import { Output } from '../controls/output';
import { Sentence } from '../controls/sentence';
import type { Tone } from '../theme/tone';
import { isPutAway } from './statuses';

const RemovalStanding = lazy(async () => ({
  default: (await import('../removal/removal-standing')).RemovalStanding,
}));

export function WorkspaceNotices({ workspace }: { workspace: WorkspaceView }) {
  const { id, status, failure, survivors, lastOperationId } = workspace;
  const path = workspacePath(id);
  return (
    <>
      {status === 'preparing' && (
        <Notice
          tone="accent"
          icon={IconClock}
          title="Preparing the workspace. Messages wait until it is ready."
        />
      )}
      {status === 'failed' && (
        <Obstacle
          text={failure?.error ?? 'Setup failed.'}
          output={failure?.output}
          remedy={['Retry', 'POST', `${path}/retry`]}
        />
      )}
      {status === 'archived' && (
        <Obstacle
          tone="quiet"
          icon={IconArchive}
          text="This workspace is archived. Its files are kept."
          remedy={['Unarchive', 'POST', `${path}/unarchive`]}
        />
      )}
      <Suspense>
        {isPutAway(workspace) && lastOperationId && (
          <RemovalStanding workspaceId={id} operationId={lastOperationId} />
        )}
      </Suspense>
      {status === 'purged' && (
        <Obstacle
          tone="quiet"
          icon={IconEraser}
          text="This workspace is purged. Its files are saved in a checkpoint."
          remedy={['Restore', 'POST', `${path}/restore`]}
        />
      )}
      {survivors.length > 0 && (
        <Obstacle
          text="Reprise could not end these processes, so nothing runs here. End them yourself, then dismiss this."
          output={survivors.map(({ pid, command }) => `${command} (process ${pid})`).join('\n')}
          remedy={['Dismiss', 'DELETE', `${path}/survivors`]}
        />
      )}
      <Warnings workspace={workspace} />
    </>
  );
}

interface ObstacleProps {
  tone?: Tone;
  icon?: Icon;
  text: string;
  output?: string;
  remedy: [label: string, method: 'POST' | 'DELETE', path: string];
}

function Obstacle({ tone = 'danger', icon = IconAlertTriangle, text, output, remedy }: ObstacleProps) {
  const [label, method, path] = remedy;
  const action = useAction((write) => write(method, path));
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
