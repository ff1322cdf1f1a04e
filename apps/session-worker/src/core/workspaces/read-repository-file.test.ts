import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { readRepositoryFile } from './read-repository-file.js';

const CLEAN = '{\n  "setup": "make café",\n  "copyFiles": []\n}\n';

function read(make: (file: string) => void) {
  const root = mkdtempSync(join(tmpdir(), 'reprise-file-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  make(join(root, 'reprise.json'));
  return readRepositoryFile(root);
}
const holding = (content: string | Buffer) => (file: string) => writeFileSync(file, content);

it.each([
  ['a byte order mark and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
  ['UTF-16, as PowerShell writes it', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
  ['another order and a $schema', '{"copyFiles":[],"setup":"make café","$schema":"x"}'],
])('reads a file with %s as the clean one, so that its approval holds', async (_, content) => {
  const clean = await read(holding(CLEAN));
  expect(clean).toMatchObject({ recipe: { setup: 'make café' } });
  expect(await read(holding(content))).toEqual(clean);
});

it.each([
  ['larger than 128 KB', holding(CLEAN + ' '.repeat(128 * 1024))],
  ['line 2 has bytes that are not text', holding(Buffer.from(CLEAN, 'latin1'))],
  ['cleanCheck. must be on', holding('{"allowAdditions": true, "cleanCheck": false}')],
  ['a plain file', (file: string) => symlinkSync('elsewhere.json', file)],
  ['a plain file', (file: string) => mkdirSync(file)],
])('refuses a file with the words “%s”', async (words, make) => {
  expect(await read(make)).toEqual({ problem: expect.stringMatching(`/reprise.json: .*${words}`) });
});
