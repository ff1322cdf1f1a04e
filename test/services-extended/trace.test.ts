import { describe, expect, it } from 'vitest';
import { script } from '../support/demo-agent.js';
import { sharedServices } from '../support/services.js';

const reprise = sharedServices();

describe('why', () => {
  it('traces a session to the token that wrote to it, with what Reprise added to the prompt', async () => {
    const workspace = await reprise.workspace();
    const chat = await workspace.chat(undefined, { mode: 'orchestrator' });
    const { token } = await reprise.api.post('/tokens', {
      name: 'bot',
      role: 'app',
      workspaceIds: [workspace.id],
    });
    await reprise.api.as(token).post(`${chat.path}/messages`, { text: script('Hello.') });
    await chat.until({ lastOutcome: 'completed' });
    const [{ context, text }] = chat.journal.of('prompt');

    const trace = await reprise.api.get(`/trace/${chat.id}`);

    expect(trace).toMatchObject({ actor: 'app:bot', prompt: [context, text].flat().join('\n\n') });
    expect(trace.effects.map(({ type }) => type)).toEqual(
      expect.arrayContaining(['TurnStarted', 'TurnEnded']),
    );
  });

  it('names each claim’s own sender when one run judges several, and the editor of a message', async () => {
    const other = await reprise.loop({}, { checks: [{ name: 'unit', command: 'true' }] });
    const { workspace } = other;
    const { token } = await reprise.api.post('/tokens', {
      name: 'ci',
      role: 'app',
      workspaceIds: [workspace.id],
    });
    const app = reprise.api.as(token);
    const chat = await workspace.chat(script({ do: 'wait', path: 'go' }, 'Done.'));
    await chat.reaches('wait');
    const [first, second] = [
      await other.addTask({ title: 'First' }),
      await other.addTask({ title: 'Second' }),
    ];
    await app.post(`${workspace.path}/tasks/${first.id}/done`);
    await reprise.api.post(`${workspace.path}/tasks/${second.id}/done`);
    const { messageId } = await chat.send(script('The owner’s.'));
    await app.patch(`${chat.path}/messages/${messageId}`, { text: script('The app’s.') });
    workspace.write('go');
    await chat.until('idle');

    const traces = await Promise.all(
      [first.id, second.id, messageId].map((id) => reprise.api.get(`/trace/${id}`)),
    );

    expect(traces).toMatchObject([
      { actor: 'app:ci', event: { type: 'TaskCompleted' } },
      { actor: 'owner', event: { type: 'TaskCompleted' } },
      { actor: 'app:ci', prompt: script('The app’s.') },
    ]);
  });
});
