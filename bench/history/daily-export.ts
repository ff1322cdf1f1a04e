import { ok } from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { median, millisecondsOf, repeat } from '../figure.js';
import type { Home } from '../home.js';

const EXPORT_WITHIN_MS = 900_000;
/** Rare enough to leave the export its usual pace. */
const REQUEST_EVERY_MS = 500;
const REQUESTS_AFTER = 40;

function hasExport(folder: string): boolean {
  return existsSync(folder) && readdirSync(folder).some((name) => name.endsWith('.jsonl'));
}

/** Starts the home as on a day whose export is over. */
export function startWithoutExport(home: Home): Promise<void> {
  const folder = join(home.path, 'exports');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `reprise-${new Date().toISOString().slice(0, 10)}.jsonl`), '');
  return home.start();
}

/** Starts the home, and sits out the export that a start begins. Answers with a request's median milliseconds. */
export async function timeAroundExport(
  home: Home,
  workspaceId: string,
): Promise<[during: number, after: number]> {
  async function request() {
    await sleep(REQUEST_EVERY_MS);
    return millisecondsOf(() => home.api.post(`/workspaces/${workspaceId}/tasks`, { title: 'Task' }));
  }
  const folder = join(home.path, 'exports');
  // The home may have had today's export while its log was short.
  rmSync(folder, { recursive: true, force: true });
  await home.start();
  const during: number[] = [];
  while (!hasExport(folder)) {
    ok(during.length < EXPORT_WITHIN_MS / REQUEST_EVERY_MS, 'The daily export does not end.');
    during.push(await request());
  }
  return [median(during), median(await repeat(REQUESTS_AFTER, request))];
}
