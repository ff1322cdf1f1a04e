import { IconAlertTriangle, IconClock } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { Notice } from '../../engine/controls/notice';
import { Output } from '../../engine/controls/output';
import { Sentence } from '../../engine/controls/sentence';
import { operationQuery } from '../git/queries';

/** A purge or a deletion that is still under way, or that failed after its dialog was closed. */
export function RemovalStatus({ workspaceId, operationId }: { workspaceId: string; operationId: string }) {
  const { data: operation } = useQuery(operationQuery(workspaceId, operationId));
  if ((operation?.kind !== 'purge' && operation?.kind !== 'delete') || operation.status === 'done')
    return null;
  const { kind, status, detail, files } = operation;
  const done = kind === 'purge' ? 'purged' : 'deleted';
  if (status !== 'failed') {
    const title = `It will be ${done} once its sessions have stopped and its host is online.`;
    return <Notice tone="accent" icon={IconClock} title={title} />;
  }
  const title = <Sentence text={`It was not ${done}. ${detail ?? ''}`} />;
  return (
    <Notice tone="danger" icon={IconAlertTriangle} title={title}>
      {files.length > 0 && <Output text={files.join('\n')} />}
    </Notice>
  );
}
