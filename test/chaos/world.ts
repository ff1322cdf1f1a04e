import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { expect, onTestFinished } from 'vitest';
import { findProgram } from '#platform';
import { THIS_CHECKOUT } from '../releases/built-checkout.js';
import { FrozenRelease } from '../releases/frozen-release.js';
import { FrozenHome } from '../releases/home/frozen-home.js';
import { demoAgent } from '../support/demo-agent.js';
import { FACES, Forge, FORGE_ENV } from '../support/forges/forge.js';
import { printOutputOnFailure } from '../support/lifecycle.js';
import { lossyPostgres } from '../support/lossy-postgres.js';
import { Reprise } from '../support/reprise.js';
import { until } from '../support/until.js';
import { FROM } from './choices.js';
import { clientsOf } from './clients.js';
import type { Dice } from './dice.js';
import { Hosts, SERVICES } from './hosts.js';
import { Moves } from './moves.js';
import { serversDisk } from './servers-disk.js';

function configure(reprise: Reprise): void {
  // A frozen home has agents of its own.
  const { agents } = JSON.parse(readFileSync(join(reprise.home, 'config.json'), 'utf8'));
  reprise.configure({
    agents: { ...agents, demo: demoAgent({ wordMs: 0 }) },
    agentIdleSeconds: 2,
    retryDelaysSeconds: [0, 1, 1, 1, 1],
    forgePollSeconds: 1,
  });
  // A sandbox shows only a journal that exists.
  appendFileSync(reprise.journal.file, '');
}

async function startForges({ sandbox }: Reprise): Promise<Forge[]> {
  const forges: Forge[] = [];
  for (const face of FACES) {
    if (!findProgram(face.program)) {
      console.error(`No pull requests on ${face.name}, since ${face.program} is not on the PATH.`);
      continue;
    }
    // A frozen home comes with a link to a stand-in.
    rmSync(join(sandbox.root, 'bin', face.program), { force: true });
    const forge = new Forge(face);
    onTestFinished(() => forge.stop());
    await forge.start(sandbox);
    forges.push(forge);
  }
  return forges;
}

async function canSandbox(): Promise<boolean> {
  const { failed } = await execa('bwrap', ['--unshare-all', '--ro-bind', '/', '/', 'true'], {
    reject: false,
  });
  if (failed) console.error('No sandboxed jobs, since bubblewrap does not run here.');
  return !failed;
}

/** Kills all three services while the first of them upgrades the database, and the others wait for it. */
async function cutUpgrade(reprise: Reprise, dice: Dice): Promise<void> {
  const services = SERVICES.map((name) => reprise.cli([name]));
  for (const { all } of services) all.on('data', (chunk) => (reprise.output += chunk));
  await until(() => expect(reprise.output).toContain('Upgrading the database'));
  await sleep(dice.below(600));
  for (const service of services) service.kill('SIGKILL');
  await Promise.all(services);
}

/** All that a run works on, up and healthy. It is taken down as the test ends. */
export async function startWorld(dice: Dice) {
  const env: Record<string, string> = { ...FORGE_ENV };
  const options = { separate: true, ownPostgres: true, env };
  const frozen =
    FROM === 'empty' ? undefined : new FrozenHome(new FrozenRelease(FROM), THIS_CHECKOUT, options);
  const reprise = frozen?.reprise ?? new Reprise(options);
  printOutputOnFailure(reprise);
  onTestFinished(() => reprise.remove());
  await (frozen ? frozen.restore() : reprise.prepare());
  configure(reprise);
  const disk = await serversDisk(reprise);
  const forges = await startForges(reprise);
  const postgres = await lossyPostgres(reprise.postgres.url);
  env.REPRISE_DATABASE_URL = postgres.url;
  if (frozen) await cutUpgrade(reprise, dice);
  const hosts = new Hosts(reprise);
  await hosts.addRemotes();
  await hosts.start();
  const [clients, hasSandbox] = await Promise.all([clientsOf(reprise), canSandbox()]);
  return {
    reprise,
    postgres,
    disk,
    hosts,
    forges,
    clients,
    hasSandbox,
    moves: new Moves(),
    manifest: frozen?.manifest,
  };
}

export type World = Awaited<ReturnType<typeof startWorld>>;
