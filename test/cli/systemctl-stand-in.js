#!/usr/bin/env node
// Notes each call in ~/calls. `start` runs the unit's command once, with none of the caller's variables.
import { spawn } from 'node:child_process';
import { appendFileSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const { HOME, TEST_SANDBOX, TMPDIR } = process.env;
const args = process.argv.slice(2);
appendFileSync(join(HOME, 'calls'), `systemctl ${args.join(' ')}\n`);

if (args[1] === 'start') {
  const unit = readFileSync(join(HOME, '.config/systemd/user', args[2]), 'utf8').replaceAll('%%', '%');
  const values = (key) => [...unit.matchAll(new RegExp(`^${key}=(.*)`, 'gm'))].map(([, value]) => value);
  const words = (line) => line.match(/"(\\.|[^"])*"/g).map((word) => JSON.parse(word));
  const [program, ...rest] = words(values('ExecStart')[0].replaceAll('$$', '$'));
  const variables = values('Environment')
    .flatMap(words)
    .map((pair) => pair.split(/=(.*)/, 2));
  const log = openSync(values('StandardOutput')[0].replace('append:', ''), 'a');
  spawn(program, rest, {
    cwd: HOME,
    env: { HOME, TEST_SANDBOX, TMPDIR, ...Object.fromEntries(variables) },
    detached: true,
    stdio: ['ignore', log, log],
  }).unref();
}
