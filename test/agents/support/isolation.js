import { fileURLToPath } from 'node:url';

/** Each is described by the file of its name in this folder. */
export const AGENTS = ['claude', 'codex', 'opencode', 'gemini'];

/** The home into which they are installed, once for all runs. */
export const CACHE_HOME = fileURLToPath(
  new URL('../../../node_modules/.cache/reprise-agents', import.meta.url),
);
