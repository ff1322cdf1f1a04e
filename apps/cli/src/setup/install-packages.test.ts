import { expect, it } from 'vitest';
import { readSettings } from '#platform';
import { standIns } from '../../../../test/support/stand-ins.js';
import { howToInstall } from './install-packages.js';
import { nats, postgres } from './requirements.js';

const settings = readSettings({ REPRISE_HOME: '/nonexistent' });

it.each([
  ['Fedora', { dnf: '' }, /dnf install postgresql-server nats-server\n/],
  ['Arch', { pacman: '' }, /pacman -S postgresql\n/],
  [
    'Ubuntu 22.04',
    { 'apt-get': 'echo lists', 'apt-cache': '[ $2 = postgresql ] && echo Package' },
    /apt-get install postgresql\n/,
  ],
  ['a Debian with no lists yet', { 'apt-get': '', 'apt-cache': '' }, /install postgresql nats-server\n/],
  ['an unknown system', {}, /For Postgres, get it from https:/],
])('names only packages that %s may have, and NATS’s own build', (_system, programs, command) => {
  standIns(programs);
  const advice = howToInstall([postgres(settings), nats(settings)]);
  expect(advice).toMatch(command);
  expect(advice).toMatch(/nats-server, run: curl /);
});
