import { existsSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { ExplainedError } from '#platform';
import { readJson, writePrivateJson } from '../files/private-file.js';
import { anyLiveRun } from './run-record.js';
import { runningServer } from '../servers/server-process.js';

/** Where the home stood when Reprise last started on it. A copy takes the note along. */
const noteOf = (home: string) => join(home, 'place.json');
const note = z.object({ path: z.string() });

function isSameFolder(a: string, b: string): boolean {
  const [one, other] = [statSync(a, { bigint: true }), statSync(b, { bigint: true })];
  return one.dev === other.dev && one.ino === other.ino;
}

/** A copy's records name the original's processes, servers and agents, so any command on it would reach those. */
export function refuseCopyOfRunningHome(home: string): void {
  const original = readJson(noteOf(home), note)?.path;
  if (original === undefined || !existsSync(original) || isSameFolder(original, home)) return;
  const running =
    anyLiveRun(original) ?? runningServer(original, 'postgres') ?? runningServer(original, 'nats');
  if (running)
    throw new ExplainedError(
      `${home} is a copy of ${original}, where Reprise is running (pid ${running.pid}). Nothing was done. ` +
        'Set REPRISE_HOME to the original, or stop Reprise there before you use the copy.',
    );
}

export function notePlace(home: string): void {
  const path = realpathSync(home);
  if (readJson(noteOf(home), note)?.path !== path) writePrivateJson(noteOf(home), { path });
}

export const isInPlace = (home: string): boolean => existsSync(noteOf(home));
