import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { NewMessage } from '#events';
import { useDraft } from '../../engine/storage/use-draft';
import { useAgents } from '../agents/use-agents';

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
  // An agent that has not yet been started may well take them.
  const accepted = useAgents(host).find(({ id }) => id === agent)?.acceptsImages !== false;

  const attach = useMutation({
    mutationFn: async (files: File[]) => {
      if (!accepted) throw new Error('This agent takes no images.');
      const { uploadAll } = await import('./upload');
      await uploadAll(workspaceId, files, ids.length + uploading, (id) => setIds((now) => [...now, id]));
    },
    onMutate: (files) => setUploading((now) => now + files.length),
    onSettled: (_answer, _error, files) => setUploading((now) => now - files.length),
  });

  return {
    workspaceId,
    ids,
    accepted,
    isUploading: uploading > 0,
    error: attach.error,
    attach: (files: Iterable<File>) => {
      const all = [...files];
      if (all.length > 0) attach.mutate(all);
    },
    remove: (gone: string[]) => {
      if (!attach.isPending) attach.reset();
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
