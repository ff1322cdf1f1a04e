import { CloseButton, Group, Text } from '@mantine/core';
import { IconAlertTriangle, IconCircleCheck, IconClock } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { OperationView, WorkspaceView } from '#events';
import { Writes } from '../../engine/controls/writes';
import { problemOf } from '../../engine/api/request';
import { useAction, type Action } from '../../engine/api/use-action';
import { ActionButton } from '../../engine/controls/action-button';
import { InlineError } from '../../engine/controls/inline-error';
import { Notice } from '../../engine/controls/notice';
import { Output } from '../../engine/controls/output';
import { Sentence } from '../../engine/controls/sentence';
import { useDraft } from '../../engine/storage/use-draft';
import { useRecipient } from '../../automation/instructions/use-recipient';
import { AcceptHooks } from './accept-hooks';
import { ArchiveButton } from './archive-button';
import { FAILED } from './failures';
import { operationQuery } from './queries';

const UNDER_WAY: Record<Exclude<OperationView['kind'], 'purge' | 'delete'>, string> = {
  commit: 'Committing…',
  sweep: 'Committing what is left…',
  catchUp: 'Updating the branch…',
  push: 'Pushing…',
  update: 'Updating the branch…',
  merge: 'Merging…',
  land: 'Queuing the branch…',
  pullRequest: 'Opening the pull request…',
  forgeMerge: 'Merging the pull request…',
  rewind: 'Putting the files back…',
};

interface Props {
  workspace: WorkspaceView;
  /** The last push, pull or update that was asked for on this page. */
  lastStep: Action;
  onHandedOver: () => void;
}

/** Read from the server, so that a slow push or a failure is still shown after a reload. A past success is not. */
export function LastOperation({ workspace, lastStep, onHandedOver }: Props) {
  const id = workspace.lastOperationId ?? '';
  const [idOnArrival] = useState(id);
  const [hidden, hide] = useDraft<string>(`hiddenOperation.${workspace.id}`, '');
  const operation = useQuery({ ...operationQuery(workspace.id, id), enabled: id !== '' }).data;
  const { chatId, name } = useRecipient(workspace.id);
  const handOver = useAction(async (write) => {
    await write('POST /workspaces/:id/git/hand-over', { id: workspace.id, body: { chatId } });
    hide(id);
    onHandedOver();
  });
  if (!operation || hidden === id) return null;

  const { kind, status, detail, code, files } = operation;
  // The workspace's own notices tell of these.
  if (kind === 'purge' || kind === 'delete') return null;
  if (status === 'queued' || status === 'running')
    return <Notice tone="accent" icon={IconClock} title={UNDER_WAY[kind]} />;
  const failed = status === 'failed';
  // A landing has a notice of its own, and nobody asked for a sweep.
  if (!failed && (id === idOnArrival || kind === 'land' || kind === 'sweep')) return null;
  const canRepeat = problemOf(lastStep.error)?.operationId === id;
  return (
    <div role={failed ? 'alert' : 'status'}>
      <Notice
        tone={failed ? 'danger' : 'success'}
        icon={failed ? IconAlertTriangle : IconCircleCheck}
        title={
          <>
            {failed && (
              <Text span inherit fw={500}>
                {FAILED[kind]}{' '}
              </Text>
            )}
            <Sentence text={detail ?? ''} />
          </>
        }
        action={
          <Group gap={6} wrap="nowrap">
            {code === 'merge_conflict' && (
              <Writes ownerOnly>
                <ActionButton action={handOver}>Hand it to {name}</ActionButton>
              </Writes>
            )}
            {kind === 'merge' && !failed && <ArchiveButton workspace={workspace} />}
            <CloseButton aria-label="Hide this notice" onClick={() => hide(id)} />
          </Group>
        }
      >
        {files.length > 0 && <Output text={files.join('\n')} />}
        {code === 'hooks_changed' && (
          <AcceptHooks
            key={id}
            workspaceId={workspace.id}
            files={files}
            label={canRepeat ? undefined : 'Accept'}
            onAccepted={() => {
              hide(id);
              if (canRepeat) lastStep.mutate();
            }}
          />
        )}
        <InlineError error={handOver.error} />
      </Notice>
    </div>
  );
}
