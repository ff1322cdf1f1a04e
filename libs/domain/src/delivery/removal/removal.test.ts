import { expect, it } from 'vitest';
import { World } from '../../testing/world.js';
import { workspaceViewOf } from '../../core/workspaces/views.js';

const REQUESTS = {
  archive: 'WorkspaceArchiveRequested',
  unarchive: 'WorkspaceUnarchiveRequested',
  restore: 'WorkspaceRestoreRequested',
  purge: 'WorkspacePurgeRequested',
  delete: 'WorkspaceDeletionRequested',
};

function workspaceAfter(isolation, step) {
  const world = new World();
  const workspaceId = world.workspace({ isolation });
  if (step) world.ask(REQUESTS[step], { workspaceId });
  for (const { operationId } of world.dataOf('OperationQueued'))
    world.given({ type: 'WorkspacePurged', data: { workspaceId, operationId, warning: null } });
  return { world, view: workspaceViewOf(world.all('workspaces')[0]) };
}

it.each([
  ['worktree', null],
  ['worktree', 'archive'],
  ['worktree', 'purge'],
  ['none', null],
  ['none', 'archive'],
])('offers just the choices that would take effect, with isolation %s after %s', (isolation, step) => {
  const effective = Object.keys(REQUESTS).filter((choice) => {
    const { world, view } = workspaceAfter(isolation, step);
    const confirmation = choice === 'delete' && { confirm: view.branch ?? view.name };
    return world.when(REQUESTS[choice], { workspaceId: view.id, ...confirmation }).types.length > 0;
  });

  expect(workspaceAfter(isolation, step).view.removalChoices).toEqual(effective);
});
