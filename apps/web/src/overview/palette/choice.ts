import type { ReactNode } from 'react';

export interface Choice {
  id: string;
  group: 'Sessions' | 'Workspaces' | 'Commands' | 'Search';
  icon: ReactNode;
  label: string;
  /** Shown at the right, such as a session's workspace. */
  aside?: string;
  /** Matched besides the label, and not shown. */
  keywords?: string;
  choose: () => unknown;
}
