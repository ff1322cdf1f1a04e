import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { messageOf, readConfig, readSettings } from '#platform';

/** For each setting, values that a release accepts: those at its limits, and at least one that is no default. */
export interface SettingSamples {
  config: Record<string, unknown[]>;
  environment: Record<string, string[]>;
}

function readConfigOf(config: object) {
  const home = mkdtempSync(join(tmpdir(), 'reprise-config-'));
  try {
    writeFileSync(join(home, 'config.json'), JSON.stringify(config));
    return readConfig(home);
  } finally {
    rmSync(home, { recursive: true });
  }
}

/** Each is given alone, which also shows that no other setting has become required. */
function breaksOf<Value>(samples: Record<string, Value[]>, read: (given: Record<string, Value>) => unknown) {
  return Object.entries(samples).flatMap(([name, values]) => {
    try {
      const results = values.map((value) => read({ [name]: value }));
      return results.every((result) => isDeepStrictEqual(result, read({}))) ? `${name} is ignored` : [];
    } catch (error) {
      return `${name} is refused: ${messageOf(error)}`;
    }
  });
}

/** The settings of a release that today's code refuses or ignores. */
export const settingsBreaks = ({ config, environment }: SettingSamples): string[] => [
  ...breaksOf(config, readConfigOf),
  ...breaksOf(environment, readSettings),
];
