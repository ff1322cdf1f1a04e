import type { Reprise } from '../../support/reprise.js';
import { objectOf, type Schema } from './json-schema.js';

/** The entries under one heading of a help text, each joined into one line. */
function entriesUnder(heading: string, help: string): string[] {
  const section = help.split('\n\n').find((part) => part.startsWith(`${heading}:\n`)) ?? '';
  return section
    .replaceAll(/\n {3,}/g, '  ')
    .split('\n  ')
    .slice(1);
}

function flagsIn(entry: string) {
  const [term = ''] = entry.split('  ');
  const choices = /\(choices:\s+((?:"[^"]*",?\s*)+)/.exec(entry)?.[1]?.match(/(?<=")[^",\s]+(?=")/g);
  const schema: Schema = {
    type: /[<[]/.test(term) ? 'string' : 'boolean',
    ...(choices && { enum: choices }),
  };
  return (term.match(/(?<=^| )-[\w-]+/g) ?? []).map((name) => ({ name, schema }));
}

/** A command and those below it, from what they print. */
export async function readCommands(reprise: Reprise, words: string[] = []): Promise<Record<string, Schema>> {
  // Help does not say which flag is required, but a missing one is reported before an unknown one.
  const [{ stdout: help }, { stderr: complaint }] = await Promise.all([
    reprise.cli([...words, '--help']),
    reprise.cli([...words, '--no-such-flag']),
  ]);
  const usage = /^Usage: .*/.exec(help)?.[0];
  if (!usage) throw new Error(`reprise ${words.join(' ')} printed no help: ${complaint}`);
  const positionals = (usage.match(/[<[](?!options|command)\S+/g) ?? []).map((argument, index) => ({
    name: `argument ${index + 1}`,
    required: argument.startsWith('<'),
  }));
  const flags = entriesUnder('Options', help)
    .flatMap(flagsIn)
    .map((flag) => ({ ...flag, required: /required option '([\w-]+)/.exec(complaint)?.[1] === flag.name }));

  const commands = { [['reprise', ...words].join(' ')]: objectOf([...positionals, ...flags]) };
  for (const [name] of entriesUnder('Commands', help).map((entry) => entry.split(/[ |]/)))
    if (name && name !== 'help') Object.assign(commands, await readCommands(reprise, [...words, name]));
  return commands;
}
