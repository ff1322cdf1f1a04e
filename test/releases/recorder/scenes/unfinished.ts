import { expect } from 'vitest';
import { claim, mcp, proposal, script } from '../../../support/demo-agent.js';
import type { Reprise } from '../../../support/reprise.js';
import { review, verdict } from '../../../support/reviews.js';
import { until } from '../../../support/until.js';
import type { Manifest } from '../../home/frozen-home.js';

const write = (path: string) => ({ do: 'write', path, text: 'Done\n' }) as const;
const WAIT = { do: 'wait', path: 'go' } as const;

async function loopInMidRun(reprise: Reprise, path: string) {
  const loop = await reprise.loop(
    {
      // Twice, since a continued turn skips the step that was cut.
      work: [
        [write('first.txt'), claim()],
        ['Half way.', WAIT, WAIT, write('second.txt'), claim()],
      ],
      finalization: [[claim()]],
    },
    {
      name: 'Running loop',
      path,
      checks: [{ name: 'unit', command: 'test -f first.txt' }],
      protectedPaths: ['README.md'],
    },
  );
  await loop.startOn(['First', 'Second']);
  await until(() => expect(loop.journal.of('step').map((step) => step.do)).toContain('wait'));
  return loop.workspace;
}

async function planAtItsGate(reprise: Reprise, path: string) {
  const plan = await reprise.plan(proposal(['One.'], ['Two.']), { name: 'Waiting plan', path });
  await plan.approve('go');
  await plan.until({ status: 'awaiting', currentStage: 1 });
  return plan.chat;
}

async function pendingReturn(reprise: Reprise, path: string) {
  const workspace = await reprise.workspace({ name: 'Pending return', path });
  await workspace.until('ready');
  const author = await workspace.chat(script(write('draft.txt'), 'Written.'));
  await author.until({ status: 'idle', lastOutcome: 'completed' });
  const reviewer = await review(workspace, [{ do: 'hang' }, verdict('Add a test'), 'A test is missing.']);
  await reviewer.reaches('hang');
  return { author, reviewer };
}

async function waitingForTheOwner(reprise: Reprise) {
  const chat = await reprise.chat(
    script(mcp('ask_owner', { question: 'Ship it?' }), { do: 'run', command: 'true' }),
  );
  await chat.until('waiting');
  await chat.send('Queued behind it');
}

async function tokens({ api }: Reprise, workspaceId: string) {
  const named = async (name: string, role: string, workspaceIds?: string[]) =>
    (await api.post('/tokens', { name, role, workspaceIds })).token;
  const code = (await api.post('/sign-in-links')).url.split('=').at(-1);
  const made = {
    deputy: await named('deputy', 'owner'),
    bot: await named('bot', 'app', [workspaceId]),
    watcher: await named('watcher', 'viewer'),
    revoked: await named('revoked', 'viewer'),
    browser: (await api.post('/sign-in', { code })).token,
  };
  await api.delete('/tokens/revoked');
  return made;
}

/** The work that is under way at the last kill. */
export async function unfinishedWork(reprise: Reprise): Promise<Omit<Manifest, 'frozenAt'>> {
  const path = reprise.repository({ 'README.md': '# Shop\n', '.gitignore': 'go\n' });
  const [loop, plan, { author, reviewer }] = await Promise.all([
    loopInMidRun(reprise, path),
    planAtItsGate(reprise, path),
    pendingReturn(reprise, path),
    waitingForTheOwner(reprise),
  ]);
  return {
    tokens: await tokens(reprise, plan.workspace.id),
    loopWorkspaceId: loop.id,
    planSessionId: plan.id,
    reviewSessionId: reviewer.id,
    authorSessionId: author.id,
  };
}
