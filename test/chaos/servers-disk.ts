import { statfsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import type { Reprise } from '../support/reprise.js';
import { CAN_MOUNT, mountSmallDisk } from '../support/small-disk.js';

/** It takes memory only for what is on it. */
const MEGABYTES = 4096;

/** Moves Postgres's and NATS's files to a disk of their own. Undefined where none can be mounted. */
export async function serversDisk({ sandbox, postgres, nats }: Reprise) {
  if (!CAN_MOUNT || (await execa('unshare', ['--mount', 'true'], { reject: false })).failed) {
    console.error('No full disk, since none can be mounted here.');
    return undefined;
  }
  const [folder, aside] = [join(sandbox.root, 'servers'), join(sandbox.root, 'servers-aside')];
  const stopServers = () => Promise.all([postgres.stop(), nats.stop()]);
  await stopServers();
  await execa('mv', [folder, aside]);
  const disk = mountSmallDisk(folder, MEGABYTES);
  onTestFinished(async () => {
    await sandbox.killProcesses();
    await stopServers().finally(disk.unmount);
  });
  await execa('cp', ['-a', `${aside}/.`, folder]);
  await Promise.all([postgres.restart(), nats.restart()]);
  return {
    fill() {
      // Shrunk first, so that the filler is small.
      const { blocks, bfree, bsize } = statfsSync(folder);
      disk.resize(Math.ceil(((blocks - bfree) * bsize) / 2 ** 20) + 64);
      disk.fill();
    },
    free() {
      disk.free();
      disk.resize(MEGABYTES);
    },
  };
}
