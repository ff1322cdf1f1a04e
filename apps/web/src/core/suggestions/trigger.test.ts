import { expect, it } from 'vitest';
import { mentionOf, triggerOf } from './trigger';

it.for([
  ['/sh', { kind: 'command', typed: 'sh', start: 0 }],
  ['Read @src/a', { kind: 'file', typed: 'src/a', start: 5 }],
  ['Read\n@"my no', { kind: 'file', typed: 'my no', start: 5 }],
  ['Read /etc', null],
  ['/show me', null],
  ['me@example.com', null],
  ['@"my notes.md"', null],
] as const)('tells what %j is naming', ([text, trigger]) => {
  expect(triggerOf(text)).toEqual(trigger);
});

it('quotes only a path that needs it', () => {
  expect(['src/é.ts', 'my notes.md', 'a"b'].map(mentionOf)).toEqual([
    '@src/é.ts',
    '@"my notes.md"',
    '@"a\\"b"',
  ]);
});
