import { expect, it } from 'vitest';
import { sharedServices } from '../support/services.js';
import { turnIn, worktree } from '../support/worktree.js';

const reprise = sharedServices({ config: { checkpointDays: 1e-9 } });

it('gives up checkpoints past their age as a turn starts, but not the one that it starts from', async () => {
  const { workspace, operate, call } = await worktree(reprise);
  const turnIds = [];
  for (const text of ['one', 'two', 'three'])
    turnIds.push(await turnIn(workspace, { do: 'write', path: 'work', text }));

  expect((await call('GET', '/checkpoints')).body.items.map(({ turnId }) => turnId)).toEqual(
    turnIds.slice(1),
  );
  await operate('/rewind', { turnId: turnIds[2], to: 'before' });
  expect(workspace.read('work')).toBe('two');
});
