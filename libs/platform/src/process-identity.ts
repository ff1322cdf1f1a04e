import { readFileSync } from 'node:fs';
import { execaSync } from 'execa';
import { z } from 'zod';
import { hasCode } from './explained-error.js';

/** A pid is reused; with its start time it names one process for good. */
export const processIdentity = z.object({ pid: z.int().positive(), started: z.string() });
export type ProcessIdentity = z.infer<typeof processIdentity>;

const PF_KTHREAD = 0x200000;

/** The fields of /proc/PID/stat that follow the command name, which may itself hold spaces. */
export function parseStat(stat: string) {
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return {
    isZombie: fields[0] === 'Z',
    isKernelThread: (Number(fields[6]) & PF_KTHREAD) !== 0,
    parent: Number(fields[1]),
    group: Number(fields[2]),
    startTicks: fields[19],
  };
}

function startOnLinux(pid: number): string | undefined {
  try {
    const { isZombie, startTicks } = parseStat(readFileSync(`/proc/${pid}/stat`, 'utf8'));
    return isZombie
      ? undefined
      : `${readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim()}/${startTicks}`;
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ESRCH')) return undefined;
    throw error;
  }
}

function startByPs(pid: number): string | undefined {
  const options = { reject: false, env: { TZ: 'UTC', LC_ALL: 'C' } };
  return execaSync('ps', ['-o', 'lstart=', '-p', String(pid)], options).stdout.trim() || undefined;
}

/** Undefined when no such process is alive. */
export function identify(pid: number): ProcessIdentity | undefined {
  const started = process.platform === 'linux' ? startOnLinux(pid) : startByPs(pid);
  return started ? { pid, started } : undefined;
}

export const isAlive = ({ pid, started }: ProcessIdentity): boolean => identify(pid)?.started === started;
