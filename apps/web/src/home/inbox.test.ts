import { expect, it } from 'vitest';
import type { WorkspaceOverview } from '#events';
import { inboxOf } from './inbox';

const cutReview = { id: 'review', kind: 'review', status: 'interrupted', managed: false };
const listed = (workspace: object) =>
  inboxOf([{ id: 'job', sessions: [cutReview], ...workspace } as WorkspaceOverview]).map(({ id }) => id);

it('lists a cut review once: with the loop that it blocks, or else by itself', () => {
  const loop = { state: 'blocked', reason: 'review_failed' };
  expect(listed({ loop, needs: 1 })).toEqual(['job']);
  expect(listed({ loop, needs: 2 })).toEqual(['job']);
  expect(listed({ loop: null, needs: 1 })).toEqual(['review']);
  expect(listed({ loop: null, needs: 2 })).toEqual(['job', 'review']);
});
