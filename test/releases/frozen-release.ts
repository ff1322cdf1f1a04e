import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CONTRACT_PARTS, type Contract } from './contract/contract.js';

const RELEASES = fileURLToPath(new URL('.', import.meta.url));

/** JSON with a line for each entry down to this depth: small, and still of use to `grep`. */
function toLines(value: unknown, depth: number): string {
  if (depth === 0 || typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[\n${value.map((item) => toLines(item, depth - 1)).join(',\n')}\n]`;
  const entries = Object.entries(value).map(
    ([key, item]) => `${JSON.stringify(key)}:${toLines(item, depth - 1)}`,
  );
  return `{\n${entries.join(',\n')}\n}`;
}

/** The folder of one release. */
export class FrozenRelease {
  static all(): FrozenRelease[] {
    return readdirSync(RELEASES)
      .filter((name) => /^\d+$/.test(name))
      .map((name) => new FrozenRelease(name));
  }

  constructor(readonly name: string) {}

  text(file: string): string {
    return readFileSync(join(RELEASES, this.name, file), 'utf8');
  }

  json<Content>(file: string): Content {
    return JSON.parse(this.text(file));
  }

  contract(): Contract {
    const parts = CONTRACT_PARTS.map((part) => `"${part}":${this.text(`contract/${part}.json`)}`);
    return JSON.parse(`{${parts.join()}}`);
  }

  /** It fails if the file exists, since a frozen file is never replaced. */
  writeText(file: string, text: string): void {
    const path = join(RELEASES, this.name, file);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { flag: 'wx' });
  }

  writeJson(file: string, content: unknown, depth = 1): void {
    this.writeText(file, `${toLines(JSON.parse(JSON.stringify(content)), depth)}\n`);
  }
}
