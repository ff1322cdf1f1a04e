import { readFileSync } from 'node:fs';
import { execa } from 'execa';

const MS_PER_TICK = 10;

const ps = async (field: string, pid: number) => (await execa`ps -o ${field}= -p ${pid}`).stdout;

/** Linux's `ps` gives only whole seconds. That of macOS gives minutes, seconds and hundredths. */
async function cpuMsOf(pid: number): Promise<number> {
  if (process.platform === 'linux') {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const [user, system] = stat
      .slice(stat.lastIndexOf(')') + 2)
      .split(' ')
      .slice(11);
    return (Number(user) + Number(system)) * MS_PER_TICK;
  }
  const [minutes, seconds] = (await ps('time', pid)).split(':');
  return (Number(minutes) * 60 + Number(seconds)) * 1000;
}

/** A process's resident memory, and the CPU time that all its threads have used so far. */
export const usageOf = async (pid: number) => ({
  megabytes: (Number(await ps('rss', pid)) * 1024) / 1e6,
  cpuMs: await cpuMsOf(pid),
});
