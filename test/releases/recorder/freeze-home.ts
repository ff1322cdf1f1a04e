import { isUtf8 } from 'node:buffer';
import { lstatSync, readdirSync, readFileSync } from 'node:fs';
import { homedir, hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect } from 'vitest';
import { THIS_CHECKOUT, type BuiltCheckout } from '../built-checkout.js';
import type { FrozenFiles } from '../home/frozen-home.js';
import { withoutPlaces } from '../home/places.js';

/** The harness's own files, what tells of this machine's processes and servers, and what is only bulk. */
const LEFT_OUT =
  /^(bin|tmp|servers|journal.jsonl|clock-shift|home\/(exports|locks|logs|secrets))(\/|$)|^home\/hosts\/.*lock|\.sample$/;

function portable(reprise: BuiltCheckout, text: string): string {
  const frozen = withoutPlaces(reprise, text);
  const traces = [`${tmpdir()}/`, `${homedir()}/`, `@${hostname()}`, reprise.checkout, THIS_CHECKOUT];
  expect(frozen.split('\n').filter((line) => traces.some((trace) => line.includes(trace)))).toEqual([]);
  return frozen;
}

export function freezeFiles(reprise: BuiltCheckout): FrozenFiles {
  const { root } = reprise.sandbox;
  const contentOf = (path: string) => {
    if (lstatSync(path).isDirectory()) return null;
    const bytes = readFileSync(path);
    return isUtf8(bytes) ? portable(reprise, bytes.toString()) : { base64: bytes.toString('base64') };
  };
  const names = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter(
    (name) => !LEFT_OUT.test(name),
  );
  const needed = names.filter((name) => !names.some((other) => other.startsWith(`${name}/`))).sort();
  return Object.fromEntries(needed.map((name) => [portable(reprise, name), contentOf(join(root, name))]));
}

/** Plain SQL, less the lines that only psql or a newer Postgres understands. */
export async function freezeDatabase(reprise: BuiltCheckout): Promise<string> {
  const options = ['--rows-per-insert=1000', '--no-owner', '--no-privileges'];
  const { stdout } = await execa('pg_dump', [...options, reprise.postgres.url]);
  return portable(reprise, stdout.replaceAll(/^(\\(un)?restrict |SET transaction_timeout ).*\n?/gm, ''));
}
