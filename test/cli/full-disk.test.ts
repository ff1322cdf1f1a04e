import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { script } from '../support/demo-agent.js';
import { freePort } from '../support/ports.js';
import { connectTo } from '../support/publisher.js';
import { CAN_MOUNT, mountSmallDisk } from '../support/small-disk.js';
import { Home } from './home.js';

it.runIf(CAN_MOUNT)(
  'starts with 600 MB, warns, says when the disk is full, and recovers by itself',
  async () => {
    const home = new Home(await freePort(), 'disk/home');
    const disk = mountSmallDisk(join(home.folder, '..'), 600);
    onTestFinished(async () => {
      disk.free();
      await home.run(['down']);
      disk.unmount();
      await home.remove();
    });
    const { api } = home;
    const lowDisks = async () => (await api.get('/overview')).lowDisks;

    expect((await home.run(['doctor'], home.upEnv)).stdout).toMatch(/Disk space +Only \d+ MB free/);
    await home.up(['--detach']);
    const { pids, natsUrl } = await home.status();
    await expect.poll(lowDisks).toEqual([{ host: 'local', space: 'low' }]);
    const chat = await home.chat(script('Before.', { do: 'hang' }));
    await chat.reaches('hang');
    const tasks = `${chat.workspace.path}/tasks`;
    const sizes = [1, 1000, 90_000];
    const addTask = (size: number) =>
      api.call('POST', tasks, {
        body: { title: `Of ${size}`, description: 'x'.repeat(size) },
        headers: { 'idempotency-key': `task-${size}` },
      });

    // With a request still in its file, NATS writes part of the next one before the disk runs out.
    const nats = await connectTo(natsUrl);
    await nats.request('reprise.requests.nobody.Waiting', '{}').finally(() => nats.close());

    disk.fill();
    const answers = await Promise.all(sizes.map(addTask));

    const full = { detail: expect.stringContaining('is full') };
    expect(answers.at(-1)).toMatchObject({ status: 504, body: full });
    expect(await api.call('GET', '/health')).toMatchObject({ status: 503, body: full });
    expect(await home.run(['doctor'])).toMatchObject({ exitCode: 1, stdout: full.detail });

    disk.free();
    disk.resize(2000);

    for (const size of sizes) await expect.poll(async () => (await addTask(size)).status).toBe(201);
    await chat.stop();
    await chat.until({ lastOutcome: 'stopped' });
    expect((await api.get(tasks)).items).toHaveLength(sizes.length);
    await expect.poll(lowDisks).toEqual([]);
    expect((await home.status()).pids.reprise).toBe(pids.reprise);
  },
);
