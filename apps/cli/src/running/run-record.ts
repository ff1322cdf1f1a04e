import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { identify, isAlive, processIdentity, readSettings, type Settings } from '#platform';
import { readJson, writePrivateJson } from '../files/private-file.js';
import { SERVICE_NAMES, type ServiceName } from './service-name.js';

type Runner = 'up' | ServiceName;

const runRecord = processIdentity.extend({ variables: z.record(z.string(), z.string()) });

const recordFile = (home: string, runner: Runner) => join(home, 'secrets', `running-${runner}.json`);

/** Notes this process and its settings in the home, so that other commands need only the home to find it. */
export function recordRun(home: string, runner: Runner): void {
  const variables = Object.entries(process.env).filter(([name]) => name.startsWith('REPRISE_'));
  writePrivateJson(recordFile(home, runner), {
    ...identify(process.pid),
    variables: Object.fromEntries(variables),
  });
}

export const forgetRun = (home: string, runner: Runner): void =>
  rmSync(recordFile(home, runner), { force: true });

export interface Run {
  pid: number;
  alive: boolean;
  settings: Settings;
  /** The REPRISE_ variables that it was started with. */
  variables: Record<string, string>;
}

export function recordedRun(home: string, runner: Runner): Run | undefined {
  const record = readJson(recordFile(home, runner), runRecord);
  if (!record) return undefined;
  const settings = readSettings({ ...record.variables, REPRISE_HOME: home });
  return { pid: record.pid, alive: isAlive(record), settings, variables: record.variables };
}

/** The process that serves this home's dashboard now. */
export const liveRun = (home: string): Run | undefined =>
  [recordedRun(home, 'up'), recordedRun(home, 'gateway')].find((run) => run?.alive);

export const anyLiveRun = (home: string): Run | undefined =>
  (['up', ...SERVICE_NAMES] as const).map((runner) => recordedRun(home, runner)).find((run) => run?.alive);
