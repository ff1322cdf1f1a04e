import type { Role } from '#events';

export const ROLES: Record<Role, { label: string; meaning: string }> = {
  viewer: { label: 'Viewer', meaning: 'Reads, and changes nothing.' },
  app: {
    label: 'App',
    meaning: 'Chats, changes tasks and acts on plans. Where agents never ask, that amounts to a shell.',
  },
  owner: { label: 'Owner', meaning: 'Does all that you can, such as running commands and making tokens.' },
};
