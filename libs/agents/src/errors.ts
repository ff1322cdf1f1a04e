import type { AgentError, AgentProfile, ErrorKind } from './profile.js';
import { REAL_AGENTS } from './real-agents.js';

/** An agent from config.json may be a known one under another name, so it gets every agent's reading. */
export function kindOfError(error: AgentError, profile: AgentProfile | undefined): ErrorKind | undefined {
  const readers = profile?.readError ? [profile] : REAL_AGENTS;
  return readers.map((reader) => reader.readError?.(error)).find(Boolean);
}
