import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import type { Chat } from '../support/chat.js';
import { demoAgent, script } from '../support/demo-agent.js';
import { sharedServices } from '../support/services.js';

const reprise = sharedServices({ config: { agents: { eager: demoAgent({ mode: 'auto' }) } } });

const edit = (path: string) => ({ do: 'edit', path, append: 'x' }) as const;
const RUN = { do: 'ask', kind: 'execute', command: 'npm test' } as const;

const answers = (chat: Chat) => chat.journal.of('permission').map(({ answer }) => answer);

it('asks by default, and does only what the owner allows', async () => {
  const chat = await reprise.chat(script(edit('yes.txt'), edit('no.txt'), RUN));

  await chat.answer('allow');
  await chat.answer('deny');
  expect(await chat.answer('allow')).toMatchObject({ kind: 'execute', input: 'npm test' });

  await chat.until('idle');
  expect(answers(chat)).toEqual(['allow_once', 'reject_once', 'allow_once']);
  expect([chat.workspace.read('yes.txt'), chat.workspace.read('no.txt')]).toEqual(['x', undefined]);
});

it('puts an agent that would not ask into a mode that does', async () => {
  const chat = await reprise.chat(script(edit('a.txt')), { agent: 'eager' });

  await chat.answer('deny');

  await chat.until('idle');
  expect(chat.workspace.read('a.txt')).toBeUndefined();
});

it('in readOnly, allows reading and denies the rest without asking', async () => {
  const steps = script({ do: 'ask', kind: 'read', path: 'a.txt' }, edit('a.txt'), RUN);
  const chat = await reprise.chat(steps, { permissionMode: 'readOnly' });

  await chat.until('idle');

  expect(answers(chat)).toEqual(['allow_once', 'reject_once', 'reject_once']);
});

it('in auto, allows everything without asking', async () => {
  const chat = await reprise.chat(script(edit('a.txt'), RUN), { permissionMode: 'auto' });

  await chat.until('idle');

  expect(answers(chat)).toEqual(['allow_once', 'allow_once']);
});

it('in edits, passes edits inside the workspace and asks about the rest', async () => {
  const chat = await reprise.chat(undefined, { permissionMode: 'edits' });
  const { dir } = chat.workspace;
  const outside = reprise.sandbox.folder();
  symlinkSync(outside, join(dir, 'link'));
  symlinkSync(join(outside, 'new.txt'), join(dir, 'dangling'));
  const guarded = [
    '../out.txt',
    `${dir}-twin/a.txt`,
    'link/a.txt',
    'dangling',
    '.git/config',
    '.claude/settings.json',
  ];

  await chat.send(script(edit('new/folder/a.txt'), ...guarded.map(edit), { do: 'ask', kind: 'edit' }, RUN));
  for (let asked = 0; asked < guarded.length + 2; asked++) await chat.answer('deny');

  await chat.until('idle');
  expect(answers(chat)).toEqual(['allow_once', ...Array(guarded.length + 2).fill('reject_once')]);
});

it('remembers "always" for that kind of tool in that workspace, until it is revoked', async () => {
  const chat = await reprise.chat(script(RUN, RUN, edit('a.txt')));
  await chat.answer('always');
  expect(await chat.answer('deny')).toMatchObject({ kind: 'edit' });
  await chat.until('idle');
  // The agent is never told "always": it would stop asking, and the grant could not be revoked.
  expect(answers(chat)).toEqual(['allow_once', 'allow_once', 'reject_once']);
  expect(await (await reprise.chat(script(RUN))).answer('deny')).toMatchObject({ kind: 'execute' });

  await reprise.api.delete(`${chat.workspace.path}/grants/execute`);
  await chat.send(script(RUN));

  expect(await chat.answer('deny')).toMatchObject({ kind: 'execute' });
});
