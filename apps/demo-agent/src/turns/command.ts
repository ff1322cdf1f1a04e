import { exec } from 'node:child_process';
import { delimiter, dirname } from 'node:path';
import { runIfAllowed, type ToolResult } from './tools.js';
import type { Turn } from './turn.js';

const env = { ...process.env, PATH: [process.env.PATH, dirname(process.execPath)].join(delimiter) };

/** Runs a shell command in the workspace, if allowed. */
export function runCommand(turn: Turn, command: string, title = command): Promise<ToolResult> {
  const options = { cwd: turn.conversation.cwd, env, signal: turn.cancelled };
  return runIfAllowed(
    turn,
    { title, kind: 'execute', rawInput: { command } },
    () =>
      new Promise((resolve) => {
        exec(command, options, (error, stdout, stderr) => resolve({ ok: !error, output: stdout + stderr }));
      }),
  );
}
