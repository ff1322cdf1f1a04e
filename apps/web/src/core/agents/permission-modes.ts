import type { PermissionMode } from '#events';

export const PERMISSION_MODES: Record<PermissionMode, { label: string; meaning: string }> = {
  readOnly: { label: 'Read only', meaning: 'Reads, and changes nothing.' },
  ask: { label: 'Ask first', meaning: 'Asks before edits and commands.' },
  edits: { label: 'Allow edits', meaning: 'Edits the workspace; asks for the rest.' },
  auto: { label: 'Allow everything', meaning: 'Never asks, and runs any command as you.' },
};
