import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { BuiltCheckout } from '../built-checkout.js';
import { CONTRACT_PARTS } from '../contract/contract.js';
import { readContract } from '../contract/read-contract.js';
import { checkout, release } from './release-to-freeze.js';
import { SETTING_SAMPLES } from './setting-samples.js';

/** The names in the first column of a section's table in the release's manual. */
function documented(heading: string): string[] {
  const sections = readFileSync(join(checkout, 'docs/cli.md'), 'utf8').split('\n## ');
  const cells = sections.find((section) => section.startsWith(heading))?.match(/^\| `[^|]+/gm) ?? [];
  return cells.flatMap((cell) => cell.match(/\w+/g) ?? []).sort();
}

/** One value of every setting, for each turn. A shorter list starts again. */
const inTurn = <Value>(samples: Record<string, Value[]>, turn: number) =>
  Object.fromEntries(
    Object.entries(samples).flatMap(([name, values]) =>
      values.filter((_, index) => index === turn % values.length).map((value) => [name, value] as const),
    ),
  );

async function expectSamplesToHold(reprise: BuiltCheckout): Promise<void> {
  const { config, environment } = SETTING_SAMPLES;
  expect(Object.keys(config).sort()).toEqual(documented('config.json'));
  expect(Object.keys(environment).sort()).toEqual(documented('Settings'));
  const turns = Math.max(...Object.values({ ...config, ...environment }).map(({ length }) => length));
  for (let turn = 0; turn < turns; turn++) {
    reprise.configure(inTurn(config, turn));
    // This command reads every setting, and connects to nothing.
    const env = { ...inTurn(environment, turn), REPRISE_HOME: reprise.home };
    expect(await reprise.cli(['agents'], env)).toMatchObject({ exitCode: 0, stderr: '' });
  }
}

it('freezes the contract', async () => {
  const reprise = new BuiltCheckout(checkout, { ownPostgres: true });
  onTestFinished(() => reprise.remove());
  await reprise.install();

  const contract = await readContract(reprise);
  await expectSamplesToHold(reprise);

  const depths: Record<string, number> = { openapi: 3, asyncapi: 3 };
  for (const part of CONTRACT_PARTS) release.writeJson(`contract/${part}.json`, contract[part], depths[part]);
  release.writeJson('contract/settings.json', SETTING_SAMPLES, 2);
  expect(release.contract()).toEqual(contract);
});
