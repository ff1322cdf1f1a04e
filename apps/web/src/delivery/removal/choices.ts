import { IconArchive, IconArchiveOff, IconEraser, IconRestore, IconTrash } from '@tabler/icons-react';
import type { RemovalChoice } from '#events';

export const CHOICES = {
  archive: { label: 'Archive', icon: IconArchive, effect: 'Stops every session and keeps the files.' },
  unarchive: { label: 'Unarchive', icon: IconArchiveOff, effect: 'Lets sessions run here again.' },
  restore: { label: 'Restore', icon: IconRestore, effect: 'Brings back the worktree as it was.' },
  purge: { label: 'Purge…', icon: IconEraser, effect: 'Frees the disk. It can be restored.' },
  delete: { label: 'Delete…', icon: IconTrash, effect: 'Removes the workspace. It cannot be undone.' },
} satisfies Record<RemovalChoice, unknown>;
