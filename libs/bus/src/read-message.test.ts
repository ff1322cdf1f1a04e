import { expect, it } from 'vitest';
import { readMessage } from './read-message.js';

it.each([1000, 2000, 3000, 4000, 6000, 10_000])('refuses a request that is nested %i deep', (depth) => {
  const sessionIds = '['.repeat(depth) + ']'.repeat(depth);
  const envelope = '"specversion": "1.0", "id": "deep", "source": "ci", "type": "ResumeAllRequested"';

  const { submission } = readMessage({
    subject: 'reprise.requests.session.ResumeAllRequested',
    data: Buffer.from(`{${envelope}, "data": {"sessionIds": ${sessionIds}}}`),
    fallbackId: 'message-1',
  });

  expect(submission).toMatchObject({ refusal: { code: 'invalid_request' } });
});
