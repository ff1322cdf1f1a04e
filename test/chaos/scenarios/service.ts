import { expect } from 'vitest';
import { patiently } from '../clients.js';
import { expectFilesIn } from '../judges/files.js';
import { identityOf } from '../records.js';
import { turnThatCreates, type Scenario } from './scenario.js';

const LISTEN = `exec node -e 'require("net").createServer((s) => s.destroy()).listen(process.env.PORT, "127.0.0.1")'`;

/** A service runs beside a turn and a commit, which displaces it if it is sandboxed. */
export const service: Scenario = async (job, dice) => {
  job.useGit();
  const signing = `trap "" TERM HUP; while ${job.records.sign('services', '$0')}; do sleep 0.3; done`;
  const command = `setsid sh -c '${signing}' ${identityOf('$$')} > /dev/null 2>&1 & ${LISTEN}`;
  const sandbox = job.world.hasSandbox && dice.pick([job.sandbox, false]);
  await job.open({ services: [{ name: 'web', command }], sandbox });
  const is = (status: string) =>
    patiently(async () => {
      const { items } = await job.clients.get(`${job.path}/services`);
      expect(items, JSON.stringify(items)).toMatchObject([{ status }]);
    });

  await job.clients.post(`${job.path}/services/web/start`);
  await is('listening');
  await turnThatCreates(job, 'work');
  await job.operate('/git/commit', { message: 'Add work' });
  await is('listening');
  await job.clients.post(`${job.path}/services/web/stop`);
  await is('stopped');
  const signed = job.records.read('services');
  return () => {
    expect(signed, 'the service never signed').not.toEqual([]);
    expect(job.records.overlaps('services'), 'two copies of a service ran').toEqual([]);
    expect(job.records.read('services').length, 'a service ran on after its stop').toBe(signed.length);
    expectFilesIn(job, job.dir);
  };
};
