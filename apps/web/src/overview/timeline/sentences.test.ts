import { expect, it } from 'vitest';
import type { OperationAction, Outcome, StoredEvent } from '#events';
import { linesOf } from './sentences';

const envelope = {
  specversion: '1.0',
  id: 'id',
  source: 'session-worker',
  subject: 'workspace',
  actor: 'owner',
  time: '2026-01-01T00:00:00.000Z',
  correlationid: 'id',
  causationid: null,
  causationposition: null,
  dataversion: 1,
} as const;

const of = (operationId: string) => ({ workspaceId: 'workspace', operationId });
const queued = (id: string, action: OperationAction): Outcome => ({
  type: 'OperationQueued',
  data: { ...of(id), action },
});
const failed = (id: string): Outcome => ({
  type: 'OperationFailed',
  data: { ...of(id), code: 'git_failed', detail: 'Git refused.', files: [] },
});

it('names the operation that failed, once the page with its beginning is read', () => {
  const events = [
    failed('begun on an older page'),
    queued('first', { kind: 'push' }),
    queued('second', { kind: 'purge', force: false }),
    failed('first'),
    failed('second'),
  ].map((outcome, index): StoredEvent => ({ ...envelope, ...outcome, position: index + 1 }));

  expect(linesOf(events.toReversed(), []).map(({ text }) => text)).toEqual([
    'The purge failed. Git refused.',
    'The push failed. Git refused.',
    'An operation failed. Git refused.',
  ]);
});
