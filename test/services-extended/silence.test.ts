import { afterAll, describe, expect, it, vi } from 'vitest';
import { script } from '../support/demo-agent.js';
import { isRunning } from '../support/processes.js';
import { sharedServices } from '../support/services.js';
import { shiftedDate } from '../support/shifted-date.js';

// watchdog.test.ts holds the real durations. Here three seconds stand for the ten minutes.
const reprise = sharedServices({ config: { silenceSeconds: 3, retryDelaysSeconds: [0, 0] } });
afterAll(() => vi.unstubAllGlobals());

describe.concurrent('the stall watchdog', () => {
  it('spares a tool that is silent for twice the limit', async () => {
    const chat = await reprise.chat(script({ do: 'run', command: 'sleep 6' }, 'Built.'), {
      permissionMode: 'auto',
    });

    expect(await chat.until({ turnId: null })).toMatchObject({ lastOutcome: 'completed' });
  });

  it('ends a dead-silent agent and retries it up to the cap, while an approval outlasts all that and a day', async () => {
    const asking = await reprise.chat(script({ do: 'ask', kind: 'execute', command: 'deploy' }, 'Deployed.'));
    await asking.until('waiting');
    vi.stubGlobal(
      'Date',
      shiftedDate(() => 86_400_000),
    );
    const stuck = await reprise.chat(script({ do: 'run', command: 'tail -f /dev/null' }), {
      permissionMode: 'auto',
    });
    const loop = await reprise.loop({ work: [[{ do: 'ignore' }, { do: 'hang' }]] });
    await loop.startOn(['Work']);

    await loop.until({ state: 'blocked', reason: 'retries_exhausted', iteration: 1 });

    expect(await loop.events('TurnEnded')).toMatchObject(
      Array(3).fill({ outcome: 'failed', cause: 'stalled' }),
    );
    expect(loop.journal.pids().filter(isRunning)).toEqual([]);
    await stuck.until({
      cause: 'stalled',
      detail: expect.stringContaining('18 seconds, with a tool running'),
    });
    await asking.answer('allow');
    await asking.until({ lastOutcome: 'completed' });
  });
});
