import { useQuery } from '@tanstack/react-query';
import type { OperationView } from '#events';
import { useDraft } from '../../engine/storage/use-draft';
import { operationQuery } from './queries';

const UNEDITED = {};

/** What was typed for an operation. It is kept until that operation is done, since a slow one may still fail. */
export function useOperationDraft<Edits extends object>(name: string, workspaceId: string) {
  const [stored, store] = useDraft<Partial<Edits> & { sentAs?: string }>(`${name}.${workspaceId}`, UNEDITED);
  const { sentAs = '' } = stored;
  const sent = useQuery({ ...operationQuery(workspaceId, sentAs), enabled: sentAs !== '' }).data;
  const edits: Partial<Edits> = sent?.status === 'done' ? UNEDITED : stored;
  return {
    edits,
    edit: (change: Partial<Edits>) => store({ ...edits, ...change, sentAs: undefined }),
    onAccepted: ({ id, status }: OperationView) =>
      store(status === 'done' ? UNEDITED : { ...edits, sentAs: id }),
  };
}
