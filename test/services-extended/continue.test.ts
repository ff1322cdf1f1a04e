import { expect, it } from 'vitest';
import { demoAgent, script } from '../support/demo-agent.js';
import { sharedServices } from '../support/services.js';

const reprise = sharedServices({ config: { agents: { broken: demoAgent({ exitUnless: 'mended' }) } } });

const COMPLETED = { status: 'idle', lastOutcome: 'completed' } as const;

it('repeats the cut request in the same conversation, ahead of the held queue, as a notice', async () => {
  const request = `Do the job.\n${script('Begun.', { do: 'wait', path: 'go' }, { do: 'crash' }, 'Finished.')}`;
  const chat = await reprise.chat(request);
  await chat.send(script('Held.'));
  chat.workspace.write('go');
  await chat.until('interrupted');

  await chat.continue();

  await chat.until(COMPLETED);
  const [first, continued] = chat.journal.of('prompt');
  expect(continued).toMatchObject({
    conversationId: first?.conversationId,
    text: expect.stringContaining(request),
  });
  expect(await chat.texts('agent')).toEqual(['Begun.', 'Finished.', 'Held.']);
  expect(await chat.texts('user')).toEqual([request, script('Held.')]);
  expect(await chat.texts('notice')).toEqual([
    expect.stringMatching(/^Interrupted/),
    expect.stringMatching(/continue/),
  ]);
});

it('sends the same prompt again when Continue is itself cut', async () => {
  const chat = await reprise.chat(script({ do: 'crash' }, { do: 'crash' }, 'Finished.'));
  await chat.until('interrupted');
  await chat.continue();
  await chat.until('interrupted');

  await chat.continue();

  await chat.until(COMPLETED);
  const [, second, third] = chat.journal.of('prompt');
  expect(third?.text).toBe(second?.text);
});

it('finishes the demo’s "crash halfway", which crashes once in a conversation', async () => {
  const chat = await reprise.chat('Please crash halfway', { permissionMode: 'auto' });
  await chat.until('interrupted');

  await chat.continue();
  await chat.until(COMPLETED);
  await chat.send('And crash halfway again');

  await chat.until(COMPLETED);
  expect(chat.workspace.read('DEMO_NOTES.md')).toBe('- Please crash halfway\n- And crash halfway again\n');
});

it('asks for the next step after a clean turn', async () => {
  const chat = await reprise.chat(script('Done.'), { permissionMode: 'auto' });
  await chat.until(COMPLETED);

  await chat.continue();

  await chat.until(COMPLETED);
  expect(chat.journal.of('prompt')[1]?.text).toMatch(/next step/);
});

it('starts one turn when it is pressed twice at once', async () => {
  const chat = await reprise.chat(script({ do: 'crash' }, { do: 'wait', path: 'go' }, 'Finished.'));
  await chat.until('interrupted');

  const presses = await Promise.all([1, 2].map(() => reprise.api.call('POST', `${chat.path}/continue`)));
  chat.workspace.write('go');

  expect(new Set(presses.map(({ status }) => status))).toEqual(new Set([202, 409]));
  await chat.until(COMPLETED);
  expect(chat.journal.of('prompt')).toHaveLength(2);
});

it('is refused after two failed starts, until the owner types a message', async () => {
  const chat = await reprise.chat(script('First.'), { agent: 'broken' });
  await chat.until('interrupted');
  await chat.continue();
  await chat.until('interrupted');

  await expect(chat.continue()).rejects.toThrow('session_start_repeat');

  chat.workspace.write('mended');
  await chat.send(script('Second.'));
  await chat.until(COMPLETED);
});
