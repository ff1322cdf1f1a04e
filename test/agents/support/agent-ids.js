/** Each is described by the file of its name in this folder. */
export const AGENTS = ['claude', 'codex', 'opencode', 'gemini'];
