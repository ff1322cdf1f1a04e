import { describe, expect, it } from 'vitest';
import { World } from '../../testing/world.js';
import { noteFolders } from './folder-problems.js';
import { moveWorkspace } from './move.js';

const TAKEN = { code: 'folder_taken', detail: 'Another Reprise has it.' };
const rowOf = (world, id) => world.read((state) => state.must('workspaces', id));
const sees = (world, workspace, problem) => world.observe(() => noteFolders([{ workspace, problem }])).types;

it('starts nothing before the host has looked at the folder, and names the workspace to look at', () => {
  const world = new World();
  const workspaceId = world.workspace();
  world.chat('Go', workspaceId);
  world.capacity.hasSeen = () => false;

  expect(world.admit()).toMatchObject({ types: [], result: [{ id: workspaceId }] });
});

describe('a folder that another home has', () => {
  it('holds up a setup and a turn, which say why, until it is free', () => {
    const world = new World();
    const ids = [world.requestWorkspace().result.id, world.workspace()];
    const sessionId = world.chat('Go', ids[1]);
    for (const id of ids) sees(world, rowOf(world, id), TAKEN);

    expect(world.admit().types).toEqual(['TurnDelayed']);
    expect(world.session(sessionId)).toMatchObject({ cause: 'workspace', detail: TAKEN.detail });

    for (const id of ids) sees(world, rowOf(world, id), null);
    expect(world.admit().types).toEqual(['PreparationStarted', 'TurnStarted']);
  });

  it('fails a deletion that was accepted before the host looked, so that it cannot strike later', () => {
    const world = new World();
    const workspaceId = world.workspace();
    world.ask('WorkspaceDeletionRequested', { workspaceId, confirm: 'reprise/job' });
    sees(world, rowOf(world, workspaceId), TAKEN);

    expect(world.admit().types).toEqual(['OperationFailed']);
    expect(world.dataOf('OperationFailed')).toMatchObject([TAKEN]);
  });
});

it.each([
  ['folder_taken', []],
  ['home_moved', ['delete']],
  ['repository_missing', ['delete']],
  ['folder_missing', ['purge', 'delete']],
])('lets a workspace with the problem %s do only %j', (code, possible) => {
  const requests = {
    commit: ['CommitRequested', { message: 'Work' }],
    push: ['PushRequested', {}],
    purge: ['WorkspacePurgeRequested', { force: true }],
    delete: ['WorkspaceDeletionRequested', { confirm: 'reprise/job' }],
  };
  for (const [name, [type, data]] of Object.entries(requests)) {
    const world = new World();
    const workspaceId = world.workspace();
    sees(world, rowOf(world, workspaceId), { code, detail: 'Why.' });

    expect(world.when(type, { workspaceId, ...data }), name).toMatchObject(
      possible.includes(name) ? { ok: true } : { code, detail: 'Why.', types: [] },
    );
  }
});

it('records a problem once, and none that was seen before the workspace changed', () => {
  const world = new World();
  const [steady, changed] = [rowOf(world, world.workspace()), rowOf(world, world.workspace())];
  world.ask('WorkspaceArchiveRequested', { workspaceId: changed.id });

  expect([steady, steady, changed].map((seen) => sees(world, seen, TAKEN))).toEqual([
    ['FolderProblemFound'],
    [],
    [],
  ]);
});

it('gives no new folder to a workspace while work holds its old one', () => {
  const world = new World();
  const workspaceId = world.workspace();
  world.chat('Go', workspaceId);
  world.admit();
  const { dir } = rowOf(world, workspaceId);
  const move = (place) =>
    world.observe((state) =>
      moveWorkspace(state, workspaceId, { places: [{ workspaceId, ...place }], problem: null }),
    );

  expect(move({ path: '/repo', dir: '/elsewhere' })).toMatchObject({ code: 'workspace_busy' });
  expect(move({ path: '/moved', dir })).toMatchObject({ result: { path: '/moved', dir } });
});
