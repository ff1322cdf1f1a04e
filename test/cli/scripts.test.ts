import { readFileSync } from 'node:fs';
import { satisfies } from 'semver';
import { expect, it } from 'vitest';
import { findChromium } from '../../scripts/chromium.js';
import { isInRange } from '../../scripts/node-range.js';

const read = (name: string) => JSON.parse(readFileSync(new URL(`../../${name}`, import.meta.url), 'utf8'));
const range = read('package.json').engines.node;
const SUPPORTED = ['20.19.0', '20.20.2', '22.12.0', '22.22.0', '24.0.0', '25.1.0', '26.0.0'];

it('lets only the versions of Node in `engines` build', () => {
  const versions = [...SUPPORTED, '18.20.0', '20.9.0', '21.7.3', '22.11.0', '23.11.0'];
  expect(versions.filter((version) => isInRange(version, range))).toEqual(SUPPORTED);
});

it('needs no package that refuses one of those versions', () => {
  const refusing = Object.entries(read('package-lock.json').packages).filter(
    ([, { optional, engines }]) =>
      !optional && !SUPPORTED.every((version) => satisfies(version, engines?.node ?? '*')),
  );
  expect(refusing.map(([path]) => path)).toEqual([]);
});

it('finds a Chrome that is not on PATH, and takes no other than the one that is set', () => {
  const app = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';
  const find = (name: string) => [app, 'chromium', '/my/chrome'].find((installed) => installed === name);
  expect(['', '/my/chrome', '/gone'].map((chosen) => findChromium(find, chosen))).toEqual([
    app,
    '/my/chrome',
    undefined,
  ]);
});
