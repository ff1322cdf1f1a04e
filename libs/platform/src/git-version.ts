import { execaSync } from 'execa';
import { ExplainedError } from './explained-error.js';
import { findProgram } from './find-program.js';

/** The first with `rev-parse --path-format`. An older git prints that option as if it were an answer. */
const OLDEST_GIT = '2.31';

/** A missing git is let through, since a chat in a plain folder works without one. */
export function refuseOldGit(): void {
  const program = findProgram('git');
  const version =
    program && /\d+\.\d+(\.\d+)?/.exec(execaSync(program, ['version'], { reject: false }).stdout)?.[0];
  if (version && version.localeCompare(OLDEST_GIT, 'en', { numeric: true }) < 0)
    throw new ExplainedError(
      `Reprise needs git ${OLDEST_GIT} or later, and ${program} is ${version}. Put a newer one on PATH.`,
    );
}
