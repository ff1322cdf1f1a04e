import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

export const never = (): Promise<never> => new Promise(() => {});

export async function fileAppears(file: string, signal?: AbortSignal): Promise<void> {
  while (!existsSync(file)) await sleep(50, undefined, { signal });
}
