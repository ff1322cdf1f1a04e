import { claude } from './claude.js';
import { codex } from './codex.js';
import { gemini } from './gemini.js';
import { opencode } from './opencode.js';
import type { AgentProfile } from './profile.js';

/** The first of these that is installed is the default. */
export const REAL_AGENTS: AgentProfile[] = [claude, codex, opencode, gemini];
