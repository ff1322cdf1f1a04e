import type { WorkspaceFault } from '#events';

const ACTIVITIES: Record<WorkspaceFault['during'], string> = {
  admission: 'starting work',
  observation: 'recording a result',
  recovery: 'recovering interrupted work',
  loop: 'choosing the loop’s next step',
  schedule: 'running a schedule',
};

export const faultSentence = ({ during }: Pick<WorkspaceFault, 'during'>): string =>
  `Reprise hit an internal error while ${ACTIVITIES[during]}.`;
