import type { FoundAgent } from '#events';
import type { Settings } from '#platform';
import { localApi } from '../running/find-install.js';
import { hint } from '../terminal/hint.js';
import type { HomeOption } from '../terminal/home-option.js';

type Agent = Pick<FoundAgent, 'name' | 'available' | 'scripted'>;

export function agentsAndNextStep(agents: Agent[], options: HomeOption): string {
  const names = agents.filter(({ available, scripted }) => available && !scripted).map(({ name }) => name);
  const found = `Agents found: ${[...new Set(names)].join(', ') || 'none but the scripted demo agent'}.`;
  if (options.demo) return `${found}\nNext: open the link, and try the sample work.`;
  return names.length > 0
    ? `${found}\nNext: open the link, and start a job in one of your repositories.`
    : `${found}\nNext: run ${hint('agents', options)} to see how to add one, then open the link.`;
}

/** The last thing that a start prints. */
export async function announce(settings: Settings, options: HomeOption, howItRuns: string): Promise<void> {
  const api = localApi(settings);
  const [link, { items }] = await Promise.all([api.signInLink(), api.call('GET /agents', {})]);
  console.log(
    `Reprise is running at ${settings.url}, on ${settings.home}\n${howItRuns}\n\n` +
      `Sign in with this link, which works once:\n\n  ${link}\n\n${agentsAndNextStep(items, options)}`,
  );
}
