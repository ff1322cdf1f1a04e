import { permissionMode, type PermissionMode } from '#events';
import { ask, isInteractive } from '../terminal/terminal.js';
import { WrongUse } from '../terminal/wrong-use.js';

const MODES = `Only auto runs unattended. In ask and edits, the loop waits for your approvals.
  auto      The agent edits files and runs any command as you, without asking.
  edits     It edits files in the workspace, and asks for the rest.
  ask       It asks before it edits or runs anything.
  readOnly  It changes nothing.`;

/** There is no default: one mode may do anything, and the others stop a job that nobody watches. */
export async function choosePermissionMode(): Promise<PermissionMode> {
  const missing = new WrongUse(`Choose a mode with --permission-mode. ${MODES}`);
  if (!isInteractive()) throw missing;
  console.error(MODES);
  for (;;) {
    const answer = await ask('Permission mode:');
    if (answer === undefined) throw missing;
    const mode = permissionMode.options.find((name) => name.toLowerCase() === answer.toLowerCase());
    if (mode) return mode;
    console.error(`Type one of ${permissionMode.options.join(', ')}.`);
  }
}
