import { join } from 'node:path';
import { locateAgents } from '#agents';
import { createOnce, findProgram, messageOf, type Config } from '#platform';
import { confirm, isInteractive } from '../terminal/terminal.js';
import { hasAdapter, installAdapter } from './install-adapter.js';

/** For each agent that the user has but Reprise cannot drive yet: asks once, and after that only says how. */
export async function offerAdapters(home: string, config: Config): Promise<void> {
  for (const { profile, found } of locateAgents(home, config)) {
    if (found.available || !hasAdapter(profile) || Object.hasOwn(config.agents, profile.id)) continue;
    if (!profile.ownProgram || !findProgram(profile.ownProgram)) continue;

    const news = `Found ${profile.name}, which Reprise drives through an adapter.`;
    const mayAsk = isInteractive() && createOnce(join(home, 'agents', `${profile.id}.offered`), '');
    if (mayAsk && (await confirm(`${news} Install it now?`)))
      await installAdapter(home, profile).catch((error: unknown) => console.error(messageOf(error)));
    else console.error(`${news} ${found.remedy}`);
  }
}
