import { join } from 'node:path';
import { scriptLoop, type LoopScript } from '../support/demo-agent.js';
import type { Home } from './home.js';

export const AUTO = ['--permission-mode', 'auto'];

/** A plain folder with the list TODO.md, in which the agent plays this script. */
export function scriptedFolder(home: Home, list: string, turns: LoopScript) {
  const path = home.sandbox.folder({ 'TODO.md': list });
  home.env.DEMO_AGENT_LOOPS = home.sandbox.root;
  scriptLoop(home.sandbox.root, path, turns);
  return { path, args: ['run', '--path', path, '--tasks', join(path, 'TODO.md')] };
}
