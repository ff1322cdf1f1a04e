import { appendFileSync, existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { script, type Step } from '../script/steps.js';
import { turnKind, type TurnKind } from '../prompts/turn-kind.js';

/** For each kind of turn, the steps of each attempt. The last attempt is repeated. */
const loopScript = z.partialRecord(turnKind, z.array(script).min(1));

/** It is kept outside the workspace, whose tree it would change. */
export const loopScriptFile = (folder: string, cwd: string): string =>
  join(folder, `${encodeURIComponent(cwd)}.json`);

/** Takes the next scripted attempt at this kind of turn, if the workspace has any. An interrupted turn keeps its own. */
export function takeAttempt(cwd: string, kind: TurnKind, wasCut: boolean): Step[] | undefined {
  const folder = process.env.DEMO_AGENT_LOOPS;
  const file = folder && loopScriptFile(folder, cwd);
  if (!file || !existsSync(file)) return undefined;
  const attempts = loopScript.parse(JSON.parse(readFileSync(file, 'utf8')))[kind];
  if (!attempts) return undefined;
  // Each attempt is another process, so they are tallied on disk, a byte each.
  const tally = `${file}.${kind}`;
  if (!wasCut) appendFileSync(tally, '|');
  return attempts[Math.min(statSync(tally).size, attempts.length) - 1];
}
