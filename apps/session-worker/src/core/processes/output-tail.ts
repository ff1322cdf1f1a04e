import type { Readable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { keepTail } from '#events';

/** Drains the streams, and keeps the last of what they wrote. */
export function outputTail(max: number, ...streams: Readable[]): () => string {
  let tail = '';
  for (const stream of streams) {
    stream.setEncoding('utf8').on('data', (text: string) => (tail = keepTail(tail + text, max)));
  }
  return () => stripVTControlCharacters(tail).trim();
}
