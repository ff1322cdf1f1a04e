import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';

const QUOTED = /"((?:[^"\\]|\\.)*)"/g;
const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', t: '\t', n: '\n', v: '\v', f: '\f', r: '\r' };
const ESCAPED_BYTE = /\\[23][0-7]{2}/g;

function nameOf(escaped: string): string {
  const bytes = Buffer.from(escaped)
    .toString('latin1')
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
  const name = Buffer.from(bytes, 'latin1');
  return isUtf8(name)
    ? name.toString()
    : bytes.replace(/[\x80-\xff]/g, (byte) => `\\${byte.charCodeAt(0).toString(8)}`);
}

/** Undoes git's quoting. A name that is not UTF-8 keeps its bytes as `\351`, so that no two names become one. */
export const unquoted = (text: string): string =>
  text.replace(QUOTED, (_, escaped: string) => nameOf(escaped));

export const hasEscapedBytes = (name: string): boolean => name.search(ESCAPED_BYTE) >= 0;

/** An argument cannot hold such bytes, so their pathspec may match other files too. */
export function pathspecsOf(name: string): string[] {
  const glob = name
    .split(ESCAPED_BYTE)
    .map((part) => part.replace(/[\\*?[]/g, '\\$&'))
    .join('?');
  return [
    `:(literal)${name}`,
    ...(hasEscapedBytes(name) ? [`:(glob)${glob}`, `:(glob)${posix.join(glob, '**')}`] : []),
  ];
}
