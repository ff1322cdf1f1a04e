import { expect, it } from 'vitest';
import { claim, demoAgent, script } from '../support/demo-agent.js';
import { sharedServices } from '../support/services.js';

const MESSAGE = "You've hit your usage limit. Try again in 5 days.";
const limit = { do: 'fail', message: MESSAGE } as const;
const finishing = { work: [[claim()]], finalization: [[claim()]] };

const reprise = sharedServices({ config: { agents: { scarce: demoAgent(), brief: demoAgent() } } });
const agent = async (id: string) => (await reprise.api.get('/agents')).items.find((each) => each.id === id);

it('pauses nothing for a reply or a tool’s output that quotes the message', async () => {
  const chat = await reprise.chat(script(MESSAGE, { do: 'tool', output: MESSAGE }, MESSAGE));

  await chat.until({ lastOutcome: 'completed', quotaUntil: null });

  expect(await agent('demo')).toMatchObject({ quotaUntil: null });
});

it('hands a loop to its fallback, and keeps a chat’s Continue until the owner ends the wait', async () => {
  const chat = await reprise.chat(script(limit, 'Back.'), { agent: 'brief' });
  const { quotaUntil } = await chat.until({ status: 'interrupted', cause: 'quota' });
  expect((await reprise.api.get('/overview')).quotas).toMatchObject([{ id: 'brief', quotaUntil }]);
  await chat.continue();
  const loop = await reprise.loop(finishing, { settings: { agent: 'brief' } });
  await loop.startOn(['Work'], { fallback: { agent: 'scarce' } });
  await loop.start({ fallback: 'demo' });
  await loop.until('completed');
  expect((await loop.events('TurnStarted')).at(-1)).toMatchObject({ settings: { agent: 'demo' } });
  expect(await chat.view()).toMatchObject({ status: 'queued', cause: 'quota' });

  await reprise.api.delete('/agents/brief/quota');

  const { usage } = await chat.until({ lastOutcome: 'completed' });
  expect(await chat.workspace.view()).toMatchObject({ usage });
  expect(usage.tokens).toBe(1000);
});
