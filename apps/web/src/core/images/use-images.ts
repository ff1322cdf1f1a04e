import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { NewMessage } from '#events';
import { useDraft } from '../../engine/storage/use-draft';
import { useAgents } from '../agents/use-agents';
import type { RefusedFile } from './upload';

const NONE: string[] = [];

export type Images = ReturnType<typeof useImages>;

interface Recipient {
  workspaceId: string;
  host: string | undefined;
  agent: string;
}

/** A draft's images. Each is uploaded as it is attached, so that the draft need only keep its id. */
export function useImages(draftName: string, { workspaceId, host, agent }: Recipient) {
  const [ids, setIds] = useDraft(`images.${draftName}`, NONE);
  const [uploading, setUploading] = useState(0);
  const [refused, setRefused] = useState<RefusedFile[]>([]);
  // An agent that has not yet been started may well take them.
  const accepted = useAgents(host).find(({ id }) => id === agent)?.acceptsImages !== false;

  const attach = useMutation({
    mutationFn: async (files: File[]): Promise<RefusedFile[]> => {
      if (!accepted) return files.map(({ name }) => ({ name, reason: 'This agent takes no images.' }));
      const { uploadAll } = await import('./upload');
      return uploadAll(workspaceId, files, ids.length + uploading, (id) => setIds((now) => [...now, id]));
    },
    onMutate: (files) => setUploading((now) => now + files.length),
    onSuccess: (files) => setRefused((now) => [...now, ...files]),
    onSettled: (_answer, _error, files) => setUploading((now) => now - files.length),
  });

  return {
    workspaceId,
    ids,
    accepted,
    isUploading: uploading > 0,
    refused,
    error: attach.error,
    attach: (files: Iterable<File>) => {
      const all = [...files];
      if (all.length === 0) return;
      setRefused([]);
      attach.mutate(all);
    },
    restore: (back: string[]) => setIds((now) => (back.length > 0 ? [...back, ...now] : now)),
    dismiss: () => setRefused([]),
    remove: (gone: string[]) => {
      if (!attach.isPending) attach.reset();
      setRefused([]);
      setIds((now) => (now.every((id) => gone.includes(id)) ? NONE : now.filter((id) => !gone.includes(id))));
    },
  };
}

/** A message needs text, so images alone are given some. */
export function messageOf(text: string, imageIds: string[]): Pick<NewMessage, 'text' | 'imageIds'> {
  if (imageIds.length === 0) return { text };
  const fallbackName = `Look at the attached ${imageIds.length === 1 ? 'image' : 'images'}.`;
  return { text: text.trim() ? text : fallbackName, imageIds };
}
