import { expect, it } from 'vitest';
import { LIMITS } from '#events';
import { script } from '../support/demo-agent.js';
import { sharedServices } from '../support/services.js';
import { openSocket } from '../support/socket.js';

const reprise = sharedServices();

const COMPLETED = { status: 'idle', lastOutcome: 'completed' } as const;
const COUNT_TO_3000 = Array.from({ length: 3000 }, (_, n) => `${n + 1} `).join('');
const ODD = 'nul:\0 high:\uD83D low:\uDE00 pair:😀';
const STORED_ODD = 'nul:\uFFFD high:\uFFFD low:\uFFFD pair:😀';

it('joins 3,000 tiny chunks into one identical reply, in at most 50 events', async () => {
  const chat = await reprise.chat();
  const { position } = await reprise.api.get('/health');

  await chat.send(script({ do: 'count', to: 3000 }));
  await chat.until(COMPLETED);

  expect(await chat.texts('agent')).toEqual([COUNT_TO_3000]);
  expect((await reprise.api.events({ after: position })).length).toBeLessThanOrEqual(50);
});

it('keeps all that an agent said just before it died', async () => {
  const chat = await reprise.chat(script({ do: 'count', to: 3000 }, { do: 'crash' }));

  await chat.until('interrupted');

  expect(await chat.texts('agent')).toEqual([COUNT_TO_3000]);
});

it('stores text while the turn still runs', async () => {
  const chat = await reprise.chat(script('Half a repl', { do: 'hang' }));

  await expect.poll(() => chat.texts('agent')).toEqual(['Half a repl']);
});

it('replaces NUL and lone surrogates wherever an agent puts them', async () => {
  const chat = await reprise.chat(
    script(
      { do: 'think', text: ODD },
      ODD,
      { do: 'tool', title: ODD, output: ODD },
      { do: 'ask', kind: 'execute', command: ODD, path: ODD },
      { do: 'fail', message: ODD },
    ),
  );

  expect(await chat.answer('allow')).toMatchObject({ title: STORED_ODD });
  expect(await chat.until('interrupted')).toMatchObject({ detail: expect.stringContaining(STORED_ODD) });
  expect((await chat.transcript()).slice(1, 4)).toMatchObject([
    { role: 'thought', text: STORED_ODD },
    { role: 'agent', text: STORED_ODD },
    { tool: { title: STORED_ODD, output: STORED_ODD } },
  ]);
});

it('keeps a character whose halves come in two chunks', async () => {
  const chat = await reprise.chat(script('smile \uD83D', '\uDE00 done'));

  await chat.until(COMPLETED);

  expect(await chat.texts('agent')).toEqual(['smile 😀 done']);
});

it('takes a message that holds NUL and a lone surrogate', async () => {
  const chat = await reprise.chat(`${ODD}\n${script('Got it.')}`);

  await chat.until(COMPLETED);

  expect((await chat.texts('user'))[0]).toContain(STORED_ODD);
});

it('keeps all of a 5 MB reply, and both ends of a 5 MB tool output, in events of bounded size', async () => {
  const huge = { repeat: 'ab\u0001😀é"', times: 500_000 };
  const whole = huge.repeat.repeat(huge.times);
  const chat = await reprise.chat();
  const { position } = await reprise.api.get('/health');
  const { events, subscribe } = await openSocket(reprise);
  subscribe(position);

  await chat.send(script({ do: 'say', text: huge }, { do: 'tool', output: huge }));
  await chat.until(COMPLETED);

  // Compared as a boolean, because a diff of two such texts takes minutes.
  expect((await chat.texts('agent')).join('') === whole).toBe(true);
  const output = (await chat.transcript()).at(-1)?.tool?.output ?? '';
  expect(output.length).toBeLessThan(2 * LIMITS.outputEnd + 100);
  expect([output.slice(0, 700), output.slice(-700)]).toEqual([whole.slice(0, 700), whole.slice(-700)]);
  const sizes = (await reprise.api.events({ after: position })).map((event) =>
    Buffer.byteLength(JSON.stringify(event)),
  );
  expect(Math.max(...sizes)).toBeLessThanOrEqual(LIMITS.eventBytes);
  await expect.poll(() => events.map(({ type }) => type)).toContain('TurnEnded');
});

it('asks about a 5 MB edit, and makes it', async () => {
  const chat = await reprise.chat(
    script({ do: 'edit', path: 'big.txt', append: { repeat: 'line\n', times: 1e6 } }),
  );

  await chat.answer('allow');

  await chat.until(COMPLETED);
  expect(chat.workspace.read('big.txt')).toHaveLength(5e6);
});
