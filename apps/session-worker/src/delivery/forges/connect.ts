import type { Repository } from './address.js';
import { ForgeApi, type Pauses } from './api.js';
import type { Forge } from './forge.js';
import { GitHub } from './github.js';
import { GitLab } from './gitlab.js';
import type { Program } from './program.js';

/** Without `pauses`, it may use up the rate limit, as what the owner asks for may. */
export function connect(program: Program, { host, path }: Repository, pauses?: Pauses): Forge {
  const api = new ForgeApi(program, host, pauses);
  return program.name === 'gh' ? new GitHub(api, path) : new GitLab(api, { host, path });
}
