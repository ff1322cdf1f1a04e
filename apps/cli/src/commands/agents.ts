import type { Command } from 'commander';
import { defaultAgentOf, locateAgents } from '#agents';
import { readConfig } from '#platform';
import { hasAdapter, installAdapter } from '../setup/install-adapter.js';
import { demoOption, settingsFor, type HomeOption } from '../terminal/home-option.js';
import { printColumns, printJson } from '../terminal/terminal.js';

function list({ json, demo }: HomeOption & { json?: boolean }): void {
  const { home } = settingsFor({ demo });
  const config = readConfig(home);
  const located = locateAgents(home, config);
  const defaultAgent = defaultAgentOf(located, config);
  const agents = located.map(({ found }) => ({ ...found, isDefault: found.id === defaultAgent }));
  if (json) return printJson(agents);
  printColumns(
    agents.map(({ id, name, scripted, isDefault, remedy }) => {
      const labels = `${scripted ? ' (scripted)' : ''}${isDefault ? ' (default)' : ''}`;
      return [id, `${name}${labels}: ${remedy ? `missing. ${remedy}` : 'ready'}`];
    }),
  );
}

async function install(name: string, _options: unknown, command: Command): Promise<void> {
  const { home } = settingsFor(command.optsWithGlobals<HomeOption>());
  const installable = locateAgents(home, readConfig(home))
    .map(({ profile }) => profile)
    .filter(hasAdapter);
  const profile = installable.find(({ id }) => id === name);
  if (!profile)
    command.error(
      `Reprise has no adapter to install for "${name}". It has one for: ` +
        `${installable.map(({ id }) => id).join(', ')}. Any other ACP agent needs an entry in config.json.`,
    );
  await installAdapter(home, profile);
}

export function addAgents(program: Command): void {
  const agents = program
    .command('agents')
    .description('list the agents on this host, or install one')
    .option('--json', 'print JSON')
    .addOption(demoOption())
    .action(list);
  agents
    .command('install')
    .description("install an agent's pinned ACP adapter into the home")
    .argument('<name>', 'the agent, such as claude')
    .action(install);
}
