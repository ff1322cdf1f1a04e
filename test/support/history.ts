import type { AnyReprise } from './any-reprise.js';
import { claim, mcp, proposal, script } from './demo-agent.js';
import { review, verdict } from './reviews.js';

/** Leaves a finished loop, a plan at its gate, a returned review and an interrupted chat. Nothing runs afterwards. */
export async function makeHistory(reprise: AnyReprise) {
  const loop = await reprise.loop(
    { work: [[claim()]], finalization: [[claim()]] },
    { checks: [{ name: 'unit', command: 'true' }] },
  );
  await loop.startOn(['Work\u2028with a separator']);
  const plan = await reprise.plan(proposal(['Done.']));
  const author = await reprise.chat(script('Written.', mcp('create_task', { title: 'Später' })));
  await author.until({ lastOutcome: 'completed' });
  await review(author.workspace, [verdict('Add a test'), 'A test is missing.']).then((chat) =>
    chat.until({ lastOutcome: 'completed' }),
  );
  await author.until('idle');
  const cut = await reprise.chat(script('Before.', { do: 'crash' }));
  await Promise.all([cut.until('interrupted'), loop.until('completed')]);
  return { loop, plan, author, cut };
}

/** All that the API says of the work. Positions and the clock are left out, since a start adds to the log. */
export async function apiAnswers({ api }: AnyReprise) {
  const items = async (path: string) => (await api.get(path)).items;
  const { position, now, ...overview } = await api.get('/overview');
  const [workspaces, sessions] = await Promise.all([items('/workspaces'), items('/sessions')]);
  return {
    overview,
    workspaces,
    sessions,
    agents: await items('/agents'),
    transcripts: await Promise.all(sessions.map(({ id }) => items(`/sessions/${id}/transcript`))),
    tasks: await Promise.all(workspaces.map(({ id }) => items(`/workspaces/${id}/tasks`))),
    loops: await Promise.all(workspaces.map(({ id }) => api.get(`/workspaces/${id}/auto-loop`))),
  };
}
