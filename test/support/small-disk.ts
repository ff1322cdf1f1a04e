import { closeSync, mkdirSync, openSync, rmSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { hasCode } from '#platform';

/** Only root can mount a file system that the test and Reprise both see. */
export const CAN_MOUNT = process.platform === 'linux' && process.getuid?.() === 0;

/** A real file system of its own on `folder`, so that filling it harms nothing else. */
export function mountSmallDisk(folder: string, megabytes: number) {
  mkdirSync(folder, { recursive: true });
  execaSync('mount', ['-t', 'tmpfs', '-o', `size=${megabytes}m,mode=755`, 'tmpfs', folder]);
  const filler = join(folder, 'filler');
  return {
    /** Leaves not one byte. */
    fill() {
      const file = openSync(filler, 'a');
      const block = Buffer.alloc(2 ** 20);
      try {
        for (;;) writeSync(file, block);
      } catch (error) {
        if (!hasCode(error, 'ENOSPC')) throw error;
      } finally {
        closeSync(file);
      }
    },
    free: () => rmSync(filler, { force: true }),
    resize: (to: number) => void execaSync('mount', ['-o', `remount,size=${to}m`, folder]),
    unmount: () => void execaSync('umount', ['--lazy', folder]),
  };
}
