#!/usr/bin/env node
// Linked as `gh` or `glab`. It notes the call in ~/forge-calls.jsonl, and prints the next of ~/forge-replies.json.
import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';

/** From `--help`: the flags that both gh 2.23.0 and 2.102.0 list, and those of glab 1.91.0. */
const MANUALS = {
  'gh pr create': {
    string: 'assignee base body body-file head label milestone project recover repo reviewer title',
    boolean: 'draft fill no-maintainer-edit web',
  },
  'gh pr view': { string: 'jq json repo template', boolean: 'comments web' },
  'glab mr create': {
    string:
      'assignee description head label milestone related-issue repo reviewer source-branch target-branch title',
    boolean: 'auto-merge create-source-branch draft fill no-editor push recover signoff web wip yes',
  },
  'glab mr view': { string: 'output page per-page repo', boolean: 'comments system-logs web' },
};

const [, program, noun, verb, ...args] = process.argv;
const command = `${basename(program)} ${noun} ${verb}`;
const options = Object.fromEntries(
  Object.entries(MANUALS[command]).flatMap(([type, names]) =>
    names.split(' ').map((name) => [name, { type }]),
  ),
);
const { values: flags, positionals } = parseArgs({ args, options, allowPositionals: verb === 'view' });

const git = (...words) => execFileSync('git', words, { encoding: 'utf8' }).trim();
const pushed = git('ls-remote', git('remote', 'get-url', '--push', 'origin')).split('\t')[0];
const call = { command, flags, positionals, input: readFileSync(0, 'utf8'), pushed };
appendFileSync(join(homedir(), 'forge-calls.jsonl'), `${JSON.stringify(call)}\n`);

const replies = join(homedir(), 'forge-replies.json');
const [{ stdout = '', stderr = '', code = 0 }, ...later] = JSON.parse(readFileSync(replies, 'utf8'));
writeFileSync(replies, JSON.stringify(later));
process.stdout.write(stdout);
process.stderr.write(stderr);
process.exitCode = code;
