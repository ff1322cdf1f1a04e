import type { DiskSpace } from './views.js';

const SENTENCES = {
  enough: 'has enough space again.',
  low: 'is nearly full. Free some space, or purge archived workspaces.',
  full: 'is full. Free some space, and Reprise goes on by itself.',
};

export const diskSentence = (host: string, space: DiskSpace): string =>
  `The disk of the host “${host}” ${SENTENCES[space]}`;
