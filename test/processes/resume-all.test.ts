import { expect, it } from 'vitest';
import { sharedReprise } from '../support/lifecycle.js';
import { ONE_START_AT_A_TIME, resumeRunsOf, secondStartOf } from '../support/resume-runs.js';

const reprise = sharedReprise({ config: ONE_START_AT_A_TIME });
const { interrupted, outcomeOf, resume } = resumeRunsOf(reprise);

it('ends once across a crash: the start that was cut fails, and the rest resume', async () => {
  const [starting, queued] = [await interrupted('gated'), await interrupted()];
  const { runId } = await resume(starting, queued);
  await secondStartOf(starting);

  await reprise.crashAndRestart();

  expect(await outcomeOf(runId)).toMatchObject({
    resumed: [queued.id],
    failed: [{ sessionId: starting.id }],
  });
  await queued.until('idle');
  expect(await queued.texts('agent')).toEqual(['Resumed.']);
  expect(await starting.view()).toMatchObject({ status: 'interrupted', resumable: true });
});
