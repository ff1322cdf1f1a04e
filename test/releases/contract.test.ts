import { beforeAll, describe, expect, it } from 'vitest';
import { sharedReprise } from '../support/lifecycle.js';
import { contractBreaks } from './contract/contract-breaks.js';
import type { Contract } from './contract/contract.js';
import { readContract } from './contract/read-contract.js';
import { settingsBreaks } from './contract/settings-breaks.js';
import { FrozenRelease } from './frozen-release.js';

const reprise = sharedReprise();
let today: Contract;
beforeAll(async () => {
  today = await readContract(reprise);
});

describe.each(FrozenRelease.all())('a program written against release $name', (release) => {
  it('keeps its routes, events, subjects, tools, commands and metrics', () => {
    expect(contractBreaks(release.contract(), today)).toEqual([]);
  });

  it('keeps its settings', () => {
    expect(settingsBreaks(release.json('contract/settings.json'))).toEqual([]);
  });
});
