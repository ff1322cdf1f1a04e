import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { readTaskFile } from './task-file.js';

const LIST = '- [ ] Open\r\n- [ ] Café\r\n';

const folder = mkdtempSync(join(tmpdir(), 'reprise-test-'));
afterAll(() => rmSync(folder, { recursive: true }));

function read(content: string | Buffer) {
  const file = join(folder, 'TODO.md');
  writeFileSync(file, content);
  return readTaskFile(file);
}

describe('a task file', () => {
  it.each([
    ['UTF-8 with a mark', `\uFEFF${LIST}`],
    ['UTF-16, as PowerShell writes it', Buffer.from(`\uFEFF${LIST}`, 'utf16le')],
    ['a tool’s coloured output', `\x1B[1m${LIST}\x1B[0m`],
  ])('reads like a clean one in %s', (_, content) => {
    expect(read(content).text).toBe(LIST);
  });

  it.each([
    ['another encoding', Buffer.from(LIST, 'latin1'), 'line 2 has bytes that are not text'],
    ['UTF-16 with no mark', Buffer.from('Open', 'utf16le'), 'line 1 has bytes that are not text'],
    ['rich text', '{\\rtf1\\ansi Open}', 'plain text'],
    ['only ticked items', '- [x] Done', 'no open task'],
    ['a title that is too long', `Open\n${'x'.repeat(501)}`, 'line 2: title'],
    ['two final tasks', '[FINAL] One\n[FINAL] Two', 'line 2 is a second [FINAL]'],
    ['too many tasks', 'Open\n'.repeat(5001), '5001 tasks'],
    ['too much text', `Open\n  ${'x'.repeat(600_000)}`, 'too large'],
  ])('is refused for %s', (_, content, cause) => {
    expect(() => read(content)).toThrow(cause);
  });
});
