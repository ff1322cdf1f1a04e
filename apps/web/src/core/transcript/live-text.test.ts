import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Delta } from '#events';
import { overlay, withDelta, withoutStored, type ShownEntry } from './live-text';

const delta = (offset: number, text: string): Delta => ({
  workspaceId: 'w',
  sessionId: 's',
  messageId: 'm',
  role: 'agent',
  offset,
  text,
});
const stored = (text: string): ShownEntry[] => [{ id: 'm', role: 'agent', text, tool: null, origin: null }];
const shown = (entries: ShownEntry[], ...deltas: Delta[]) =>
  overlay(entries, deltas.reduce<Delta[]>(withDelta, [])).map(({ text }) => text);

it('shows text that arrives before its entry exists', () => {
  expect(shown([], delta(0, 'Hel'), delta(3, 'lo'))).toEqual(['Hello']);
});

it('holds back text past a hole until the stored text reaches it', () => {
  expect(shown([], delta(6, 'world'))).toEqual([]);
  expect(shown(stored('Hel'), delta(6, 'world'))).toEqual(['Hel']);
  expect(shown(stored('Hello wo'), delta(6, 'world'))).toEqual(['Hello world']);
});

it('forgets live text once it is stored', () => {
  expect(withoutStored([delta(0, 'Hel'), delta(4, 'o!')], stored('Hello'))).toEqual([delta(4, 'o!')]);
});

it('shows a start of the reply, no shorter than what is stored, whatever deltas are lost or repeated', () => {
  const reply = 'abcdefghijklmnopqrstuvwxyz';
  const piece = fc.tuple(fc.nat(25), fc.nat(8)).map(([at, size]) => delta(at, reply.slice(at, at + size)));
  fc.assert(
    fc.property(fc.nat(26), fc.array(piece), (length, deltas) => {
      const [text = '', ...others] = shown(stored(reply.slice(0, length)), ...deltas);
      expect(others).toEqual([]);
      expect(text).toBe(reply.slice(0, Math.max(length, text.length)));
    }),
  );
});
