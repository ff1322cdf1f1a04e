import { setTimeout as sleep } from 'node:timers/promises';
import type { Survivor } from '#events';
import { hasCode } from '#platform';
import { listProcesses, type LiveProcess } from './process-table.js';

const POLL_MS = 25;

function sendSignal(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch (error) {
    if (!hasCode(error, 'ESRCH', 'EPERM')) throw error;
  }
}

const identityOf = ({ pid, startedMs }: LiveProcess) => `${pid}/${startedMs}`;

/** Finds and ends the processes of one marker. */
export class MarkedProcesses {
  /** One that dropped its marker is known only by its kin, who may end before it does. */
  private readonly known = new Set<string>();

  constructor(
    private readonly marker: string,
    /** The groups of its children, known a moment ago to be theirs still. */
    private groups: number[] = [],
    private readonly system: { signal?: typeof sendSignal; list?: typeof listProcesses } = {},
  ) {}

  async find(): Promise<LiveProcess[]> {
    const { list = listProcesses } = this.system;
    const others = (await list()).filter(({ pid }) => pid !== process.pid);
    // An empty group's number is free for another.
    this.groups = this.groups.filter((group) => others.some((each) => each.group === group));
    const pids = new Set<number>();
    const belongs = (candidate: LiveProcess) =>
      candidate.markers.includes(this.marker) ||
      this.known.has(identityOf(candidate)) ||
      this.groups.includes(candidate.group) ||
      pids.has(candidate.group) ||
      pids.has(candidate.parent);
    for (let size = -1; size !== pids.size;) {
      size = pids.size;
      for (const candidate of others) if (belongs(candidate)) pids.add(candidate.pid);
    }
    const found = others.filter(({ pid }) => pids.has(pid));
    for (const each of found) this.known.add(identityOf(each));
    return found;
  }

  /** Asks, then kills. Answers with whatever is still alive after three grace times. */
  async end(askingMs: number, graceMs: number): Promise<Survivor[]> {
    const { signal = sendSignal } = this.system;
    let alive = await this.find();
    const killFrom = performance.now() + askingMs;
    // Counted, not timed: a worker that was paused or suspended has not yet tried to kill anything.
    let killsLeft = Math.max(3 * graceMs, 1000) / POLL_MS;
    for (const { pid } of alive) signal(pid, 'SIGTERM');
    while (alive.length > 0 && killsLeft > 0) {
      await sleep(POLL_MS);
      alive = await this.find();
      if (performance.now() < killFrom) continue;
      killsLeft--;
      for (const { pid } of alive) signal(pid, 'SIGKILL');
    }
    return alive.slice(0, 100).map(({ pid, command }) => ({ pid, command }));
  }
}
