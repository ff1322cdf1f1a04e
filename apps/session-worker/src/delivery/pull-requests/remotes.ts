import type { Git } from '../../core/repositories/git.js';
import { isRemoteOf } from '../forges/address.js';

/** Their addresses as they are written, by name. */
export async function remotesOf(git: Git): Promise<Map<string, string>> {
  const lines = (await git.ask('config', '--get-regexp', '^remote\\..*\\.url$')) ?? '';
  return new Map(
    [...lines.matchAll(/^remote\.(.+?)\.url (.*)/gm)].map(([, name = '', url = '']) => [name, url]),
  );
}

/** The remote that is this repository of a forge. */
export const remoteAt = async (git: Git, path: string): Promise<string | undefined> =>
  [...(await remotesOf(git))].find(([, url]) => isRemoteOf(url, path))?.[0];
