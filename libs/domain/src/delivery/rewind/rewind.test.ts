import { expect, it } from 'vitest';
import { World } from '../../testing/world.js';
import { operationCut } from '../git/work.js';

/** A workspace with one turn, and a host that finds its files as `found`. */
function rewindable() {
  const world = new World();
  const workspaceId = world.workspace();
  const chat = world.chat('Do it', workspaceId);
  const turnId = world.turn(chat).id;
  world.play(chat);
  world.given({
    type: 'CheckpointSaved',
    data: { workspaceId, turnId, tree: 'turn', commit: 'c1', changedTests: [] },
  });

  function rewind(found, end) {
    const of = { workspaceId, operationId: world.ask('RewindRequested', { workspaceId, turnId }).id };
    world.admit();
    world.given(
      { type: 'FilesSecured', data: { ...of, tree: found, tip: null } },
      end === 'cut'
        ? operationCut(world.all('operations').at(-1))
        : { type: 'FilesRewound', data: { ...of, turnId, kept: [] } },
    );
  }
  function undoTarget() {
    world.ask('RewindUndoRequested', { workspaceId });
    return world.dataOf('OperationQueued').at(-1).action.tree;
  }
  const moveTarget = () =>
    world.given({
      type: 'CheckpointSaved',
      data: { workspaceId, turnId, tree: 'other', commit: 'c2', changedTests: [] },
    });
  return { rewind, undoTarget, moveTarget, work: () => world.play(world.chat('More', workspaceId)) };
}

it('undoes a rewind that was cut and tried again to the files before the first try', () => {
  const { rewind, undoTarget } = rewindable();
  rewind('mine', 'cut');
  rewind('half rewound', 'done');

  expect(undoTarget()).toBe('mine');
});

it('undoes two rewinds in a row to the files before the first', () => {
  const { rewind, undoTarget, moveTarget } = rewindable();
  rewind('edited by hand', 'done');
  moveTarget();
  rewind('turn', 'done');

  expect(undoTarget()).toBe('edited by hand');
});

it('undoes only the last of two whole rewinds with edits in between', () => {
  const { rewind, undoTarget } = rewindable();
  rewind('first', 'done');
  rewind('second', 'done');

  expect(undoTarget()).toBe('second');
});

it('undoes to what an agent has made since a cut rewind', () => {
  const { rewind, undoTarget, work } = rewindable();
  rewind('mine', 'cut');
  work();
  rewind('worked on', 'done');

  expect(undoTarget()).toBe('worked on');
});

it('undoes to the files that it found, when it goes elsewhere than the cut one', () => {
  const { rewind, undoTarget, moveTarget } = rewindable();
  rewind('mine', 'cut');
  moveTarget();
  rewind('edited by hand', 'done');

  expect(undoTarget()).toBe('edited by hand');
});
