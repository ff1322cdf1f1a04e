import { once } from 'node:events';
import { cpSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { readConfig, readSettings } from '#platform';
import { natsAccounts, natsPassword } from '../../apps/cli/src/servers/nats-users.js';
import { natsAnswers } from '../../apps/cli/src/servers/probes.js';
import { findNats } from '../../apps/cli/src/servers/programs.js';
import { freshDatabaseUrl } from '../support/database.js';
import { mcp, script } from '../support/demo-agent.js';
import { freePort } from '../support/ports.js';
import { until } from '../support/until.js';
import { composeServices, projectFile, readProjectFile } from './compose-file.js';
import { newHome, watch, type Home } from './home.js';

const SECRETS = ['POSTGRES_PASSWORD', 'NATS_PASSWORD', 'NATS_PUBLISHER_PASSWORD', 'REPRISE_OWNER_TOKEN'];
const SERVICES = ['gateway', 'auto-loop', 'session-worker'] as const;

// They look like numbers, as one random password in a few does at its start.
const passwords = Object.fromEntries(SECRETS.map((name, index) => [name, `12e4${index}`]));

/** The real nats-server with Compose's command, environment and configuration, on free ports. */
async function startNats(home: Home) {
  const { command, environment, healthcheck } = composeServices(passwords).nats;
  const [address, monitor] = [`127.0.0.1:${await freePort()}`, `127.0.0.1:${await freePort()}`];
  const file = join(home.sandbox.root, 'nats.conf');
  const configuration = readProjectFile('docker/nats.conf')
    .replace('0.0.0.0:4222', address)
    .replace('127.0.0.1:8222', monitor)
    .replace('/data', home.sandbox.folder());
  writeFileSync(file, configuration);

  const env = { ...home.sandbox.env, ...environment };
  const args = command.slice(1).map((arg) => arg.replace('/etc/nats/reprise.conf', file));
  const server = execa(String(findNats(readSettings(home.env))), args, {
    env,
    extendEnv: false,
    reject: false,
  });
  const health = String(healthcheck.test.at(-1)).replace('127.0.0.1:8222', monitor);
  await until(async () => expect((await fetch(health)).status).toBe(200));
  return { address, server };
}

async function statusUnder(host: string, home: Home) {
  const [response] = await once(get(`${home.url}/api/health`, { headers: { host } }), 'response');
  return response.resume().statusCode;
}

describe('docker-compose.yml', () => {
  it('has no default password, and create-env.sh makes each one once', async () => {
    for (const name of SECRETS)
      expect(() => composeServices({ ...passwords, [name]: '' })).toThrow(`${name} is missing`);

    const folder = (await newHome()).sandbox.folder();
    cpSync(projectFile('docker'), join(folder, 'docker'), { recursive: true });
    const create = () => execa({ cwd: folder, reject: false })`sh docker/create-env.sh`;
    const created = () => parseEnv(readFileSync(join(folder, '.env'), 'utf8')) as Record<string, string>;
    await create();
    const variables = created();
    expect(new Set(SECRETS.map((name) => variables[name]?.match(/^[\da-f]{48}$/)?.[0])).size).toBe(4);
    expect(statSync(join(folder, '.env')).mode & 0o777).toBe(0o600);
    expect((await create()).exitCode).toBe(1);
    expect(created()).toEqual(variables);
  });

  it('publishes only the gateway, on loopback', () => {
    const ports = Object.values(composeServices(passwords)).flatMap((service) => service.ports ?? []);
    expect(ports).toEqual(['127.0.0.1:7420:7420']);
  });

  it("gives NATS the private server's users and permissions", async () => {
    const { folder } = await newHome();
    const configuration = readProjectFile('docker/nats.conf')
      .replace('$NATS_PASSWORD', `"${natsPassword(folder, 'reprise')}"`)
      .replace('$NATS_PUBLISHER_PASSWORD', `"${natsPassword(folder, 'publisher')}"`);
    expect(parse(configuration).accounts).toEqual(natsAccounts(folder, readConfig(folder)));
  });

  it('has commands, settings and health checks that work as plain processes', async () => {
    const home = await newHome();
    const nats = await startNats(home);
    expect(await natsAnswers(`nats://publisher:${passwords.NATS_PUBLISHER_PASSWORD}@${nats.address}`)).toBe(
      true,
    );

    // As in a container, nothing listens on the port that browsers use.
    const published = String(await freePort());
    const services = composeServices({
      ...passwords,
      REPRISE_OWNER_TOKEN: home.token,
      REPRISE_PORT: published,
    });
    const databaseUrl = await freshDatabaseUrl();
    const run = (name: (typeof SERVICES)[number], args: string[]) =>
      home.run(args, {
        ...services[name].environment,
        REPRISE_PORT: String(home.port),
        REPRISE_DATABASE_URL: databaseUrl,
        REPRISE_NATS_URL: String(services[name].environment.REPRISE_NATS_URL).replace(
          'nats:4222',
          nats.address,
        ),
        ...(name !== 'gateway' && { REPRISE_INTERNAL_URL: home.url }),
      });
    const check = (name: (typeof SERVICES)[number]) => run(name, services[name].healthcheck.test.slice(2));

    expect(await check('auto-loop')).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('No auto-loop'),
    });
    await Promise.all(SERVICES.map((name) => watch(run(name, services[name].command)).prints(/is running/)));
    for (const name of SERVICES)
      expect(await check(name)).toMatchObject({ exitCode: 0, stdout: `The ${name} is ready.` });

    expect(await statusUnder('gateway:7420', home)).toBe(200);
    expect(await statusUnder('other:7420', home)).toBe(403);
    expect((await home.api.post('/sign-in-links')).url).toContain(`http://127.0.0.1:${published}/`);
    const chat = await home.chat(script(mcp('list_tasks')));
    await chat.until({ lastOutcome: 'completed' });
    expect(home.journal.of('new').at(-1)?.mcp?.url).toBe(`${home.url}/mcp`);

    nats.server.kill();
    await nats.server;
    for (const name of ['gateway', 'session-worker'] as const)
      expect(await check(name)).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('NATS') });
  });
});
