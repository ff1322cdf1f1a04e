import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { ChangedFile } from '#events';
import { hunksOf } from './hunks';
import { patchQuery, type Comparison } from './queries';
import type { Patch } from './rows';

interface Props {
  comparison: Comparison;
  file: ChangedFile;
  whole: boolean;
  onRead: (path: string, patch: Patch) => void;
}

const parse = (text: string | null) => (text === null ? 'long' : hunksOf(text));

/** Mounted for each file in sight, which is all that is read and kept up to date. */
export function PatchReader({ comparison, file, whole, onRead }: Props) {
  const { data, error } = useQuery({
    ...patchQuery(comparison, file, whole),
    select: parse,
    // Lines refer to one another, and comparing them in depth would never end.
    structuralSharing: false,
  });
  const patch = data ?? error;
  useEffect(() => {
    if (patch) onRead(file.path, patch);
  }, [file.path, patch, onRead]);
  return null;
}
