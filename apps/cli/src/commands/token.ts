import { Option, type Command } from 'commander';
import { describeIssues, newToken, role } from '#events';
import { findInstall } from '../running/find-install.js';
import { demoOption, settingsFor, type HomeOption } from '../terminal/home-option.js';
import { printColumns, printJson } from '../terminal/terminal.js';
import { WrongUse } from '../terminal/wrong-use.js';

type Options = HomeOption & { json?: boolean };

const apiFor = (options: Options) => findInstall(settingsFor(options)).api;

async function create(
  name: string,
  options: Options & { role: string; workspace?: string[] },
): Promise<void> {
  const wanted = newToken.safeParse({ name, role: options.role, workspaceIds: options.workspace });
  if (!wanted.success)
    throw new WrongUse(describeIssues(wanted.error.issues).replace('workspaceIds', '--workspace'));
  const created = await apiFor(options).call('POST /tokens', { body: wanted.data });
  if (options.json) return printJson(created);
  console.error('Keep this token now. It is not shown again.');
  console.log(created.token);
}

async function list(options: Options): Promise<void> {
  const { items } = await apiFor(options).call('GET /tokens', {});
  if (options.json) return printJson(items);
  if (items.length === 0) return console.log('No tokens. `reprise token create` makes one.');
  printColumns(
    items.map((token) => [
      token.name,
      `${token.role} of ${token.workspaceIds?.join(', ') ?? 'all workspaces'}`,
    ]),
  );
}

async function revoke(name: string, options: Options): Promise<void> {
  await apiFor(options).call('DELETE /tokens/:name', { name });
  if (options.json) printJson({ revoked: name });
  else console.log(`Revoked ${name}.`);
}

export function addToken(program: Command): void {
  const token = program.command('token').description('manage the tokens of other people and services');
  token
    .command('create')
    .description('make a token, and print it once')
    .argument('<name>', 'how the log names its holder')
    .addOption(new Option('--role <role>', 'what it may do').choices(role.options).makeOptionMandatory())
    .option('--workspace <id>', 'limit it to this workspace; may be repeated', (id, ids?: string[]) => [
      ...(ids ?? []),
      id,
    ])
    .action(create);
  token.command('list').description('list the tokens').action(list);
  token.command('revoke').description('end a token at once').argument('<name>').action(revoke);
  for (const command of token.commands) command.option('--json', 'print JSON').addOption(demoOption());
}
