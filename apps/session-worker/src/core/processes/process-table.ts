import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasCode, parseStat } from '#platform';

export interface LiveProcess {
  pid: number;
  parent: number;
  group: number;
  /** On the system's own clock. With the pid, this tells the process from a later one of the same boot. */
  startedMs: number;
  command: string;
  markers: string[];
}

// The marker is a variable's name, not its value, so a Reprise run by an agent adds its own beside it.
export const markerVariable = (marker: string): string => `PROCESS_MARKER_${marker}`;

const markersIn = (environment: string): string[] =>
  environment.match(/(?<=PROCESS_MARKER_)[0-9a-f]+(?==)/g) ?? [];

function readProc(pid: string, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch (error) {
    // It has just ended, or belongs to another user.
    if (hasCode(error, 'ENOENT', 'ESRCH', 'EACCES', 'EPERM')) return '';
    throw error;
  }
}

/** Its program with its arguments, where the system tells those. */
export function commandLineOf({ pid, command }: LiveProcess): string {
  const [program, ...args] = readProc(String(pid), 'cmdline').split('\0');
  return program ? [basename(program), ...args].join(' ').trim() : command;
}

/** Linux shows programs 100 ticks a second, whatever its own rate. */
const TICK_MS = 10;

function listFromProc(pids = readdirSync('/proc')): LiveProcess[] {
  return pids.flatMap((pid) => {
    const stat = /^\d+$/.test(pid) ? readProc(pid, 'stat') : '';
    const { isZombie, isKernelThread, parent, group, startTicks } = parseStat(stat);
    if (isZombie || isKernelThread || startTicks === undefined) return [];
    const command = stat.slice(stat.indexOf('(') + 1, stat.lastIndexOf(')'));
    return {
      pid: Number(pid),
      parent,
      group,
      startedMs: Number(startTicks) * TICK_MS,
      command,
      markers: markersIn(readProc(pid, 'environ')),
    };
  });
}

function listFromPs(): LiveProcess[] {
  const listing = execFileSync('ps', ['-axwwE', '-o', 'pid=,ppid=,pgid=,state=,lstart=,command='], {
    encoding: 'utf8',
    env: { PATH: '/bin:/usr/bin', LC_ALL: 'C', TZ: 'UTC' },
    maxBuffer: Infinity,
  });
  return listing.split('\n').flatMap((line) => {
    const [, pid, parent, group, started = '', command = ''] =
      /^\s*(\d+)\s+(\d+)\s+(\d+)\s+[^Z\s]\S*\s+(.{24})\s+(\S+)/.exec(line) ?? [];
    return pid
      ? {
          pid: Number(pid),
          parent: Number(parent),
          group: Number(group),
          startedMs: Date.parse(`${started} UTC`),
          command,
          markers: markersIn(line),
        }
      : [];
  });
}

/** Those of these processes that are alive. */
export function lookUp(pids: number[]): LiveProcess[] {
  if (pids.length === 0) return [];
  return process.platform === 'linux'
    ? listFromProc(pids.map(String))
    : listFromPs().filter(({ pid }) => pids.includes(pid));
}

/**
 * Linux counts start times from its boot, and a restarted container counts pids anew, from its own first process.
 * `ps` gives a date, which no later boot repeats.
 */
export const currentBoot = (): string =>
  process.platform === 'linux'
    ? `${readProc('sys', 'kernel/random/boot_id').trim()}/${parseStat(readProc('1', 'stat')).startTicks}`
    : '';

/** With no file to spare nothing can be read, and "nothing is running" would be a dangerous guess. */
async function whenPossible<Result>(read: () => Result): Promise<Result> {
  for (;;) {
    try {
      return read();
    } catch (error) {
      if (!hasCode(error, 'EMFILE', 'ENFILE', 'EAGAIN', 'ENOMEM')) throw error;
      await sleep(100);
    }
  }
}

let nextListing: Promise<LiveProcess[]> | undefined;

/** Read after this call. Callers in the same tick share one reading. */
export function listProcesses(): Promise<LiveProcess[]> {
  return (nextListing ??= new Promise(setImmediate).then(() => {
    nextListing = undefined;
    return whenPossible(process.platform === 'linux' ? listFromProc : listFromPs);
  }));
}

/** The system does not come round to a pid again this soon after it was given up. */
export const PID_STAYS_FREE_MS = 5000;

/** Lists at least the processes that have started since this call. At first that spares reading all the others. */
export async function listerOfLater(): Promise<typeof listProcesses> {
  if (process.platform !== 'linux') return listProcesses;
  const since = performance.now();
  const earlier = new Set(await whenPossible(() => readdirSync('/proc')));
  return () =>
    whenPossible(() => {
      const pids = readdirSync('/proc');
      const isSoon = performance.now() - since < PID_STAYS_FREE_MS;
      return isSoon ? listFromProc(pids.filter((pid) => !earlier.has(pid))) : undefined;
    }).then((later) => later ?? listProcesses());
}
