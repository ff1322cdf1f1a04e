import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { subjects } from '#events';
import { runningServer } from '../../apps/cli/src/servers/server-process.js';
import { demoAgent } from '../support/demo-agent.js';
import { kill, processesRunning } from '../support/processes.js';
import { openStreams } from '../support/streams.js';
import { until } from '../support/until.js';
import { patiently } from './clients.js';
import type { Dice } from './dice.js';
import type { World } from './world.js';

/** Every kind of fault, by name. Each ends with its process running again. The pauses are the faults' own length. */
export async function faultsOf({ reprise, postgres, disk, hosts, moves }: World, dice: Dice) {
  const { nats } = await openStreams(reprise.nats.url);
  const overheard: { subject: string; data: Uint8Array }[] = [];
  nats.subscribe(subjects.allRequests, {
    callback(error, message) {
      if (error) return;
      overheard.push({ subject: message.subject, data: message.data });
      if (overheard.length > 500) overheard.shift();
    },
  });
  const servers = join(reprise.sandbox.root, 'servers');
  const downtime = () => sleep(dice.below(1500));

  const killService = (service: 'gateway' | 'auto-loop') => async () => {
    await reprise.kill(service);
    await downtime();
    await hosts.start();
  };
  async function killWorker(host = dice.pick(hosts.names)) {
    await hosts.kill(host);
    await downtime();
    await hosts.start();
  }
  async function partition() {
    const cut = dice.shuffle(hosts.machines).slice(dice.below(2));
    await Promise.all(cut.map(({ unplug }) => unplug()));
    await sleep(dice.pick([1000, 4000, 11_000]));
    await Promise.all(cut.map(({ plugIn }) => plugIn()));
  }
  const killServer = (name: 'nats' | 'postgres', restart: () => Promise<void>) => async () => {
    const { pid } = runningServer(servers, name);
    kill(pid);
    await downtime();
    // Postgres refuses to start until the last one's backends have noticed.
    await until(restart);
  };

  return {
    'kill gateway': killService('gateway'),
    'kill auto-loop': killService('auto-loop'),
    'kill session-worker': () => killWorker(),
    'kill as a target moves': async () => killWorker(await moves.next(8000)),
    'kill NATS': killServer('nats', () => reprise.nats.restart()),
    'kill Postgres': killServer('postgres', () => reprise.postgres.restart()),
    'empty JetStream': killServer('nats', () => reprise.nats.restartEmpty()),
    async 'kill agent'() {
      // Not by the journal, since a sandboxed agent does not know the pid that it has out here.
      const { command, args } = demoAgent();
      const pids = await patiently(() => {
        const agents = processesRunning(command, ...args);
        const ours = hosts.descendants().filter((pid) => agents.includes(pid));
        expect(ours, 'no agent runs').not.toEqual([]);
        return ours;
      });
      kill(dice.pick(pids));
    },
    async 'pause worker'() {
      const pid = dice.pick([reprise.pidOf('auto-loop'), ...hosts.names.map((host) => hosts.pidOf(host))]);
      process.kill(pid, 'SIGSTOP');
      // The longest outlasts both the heartbeat and Postgres's patience with an idle transaction.
      await sleep(dice.pick([500, 2000, 6000, 12_000]));
      process.kill(pid, 'SIGCONT');
    },
    async 'repeat deliveries'() {
      for (const { subject, data } of dice.shuffle(overheard).slice(0, 40)) nats.publish(subject, data);
      await until(() => nats.flush());
    },
    async 'lose commit answers'() {
      postgres.answersToLose = 1 + dice.below(4);
      await until(
        () => postgres.answersToLose > 0 && Promise.reject(new Error('Nothing is being appended.')),
      );
    },
    async rebuild() {
      const { exitCode, all } = await reprise.cli(['replay', '--rebuild']);
      expect(exitCode, `a rebuild failed: ${all}`).toBe(0);
    },
    async 'kill a rebuild'() {
      const rebuild = reprise.cli(['replay', '--rebuild']);
      await Promise.race([rebuild, sleep(500 + dice.below(2500))]);
      rebuild.kill('SIGKILL');
      await rebuild;
    },
    ...(hosts.machines.length > 0 && { partition }),
    ...(disk && {
      async 'full disk'() {
        disk.fill();
        await sleep(dice.pick([1000, 3000, 6000]));
        disk.free();
        // As `reprise up` would. NATS can be stuck for good by now, and then heeds only SIGKILL.
        const stuck = runningServer(servers, 'nats');
        if (stuck) kill(stuck.pid);
        await Promise.all([until(() => reprise.postgres.restart()), until(() => reprise.nats.restart())]);
      },
    }),
  };
}
