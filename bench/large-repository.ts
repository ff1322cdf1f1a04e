import { equal } from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { SessionView, WorkspaceView } from '#events';
import { mediansInTurn, millisecondsOf, rounded, within, type Benchmark } from './figure.js';
import { Home } from './home.js';
import { JUST_ANSWER } from './jobs.js';
import { repositoryIn, shell } from './repository.js';

const FOLDERS = 500;
const FILES_PER_FOLDER = 100;
const FILES = rounded(FOLDERS * FILES_PER_FOLDER);
const READY_TARGET = 1.3;
const TURN_TARGET = 4;
/** Git reads a file whole for as long as it is as new as the index, to the second. */
const SETTLE_MS = 1100;

async function largeRepository(home: Home): Promise<string> {
  const files = home.folder();
  for (let folder = 0; folder < FOLDERS; folder++) {
    mkdirSync(join(files, `module-${folder}`));
    for (let file = 0; file < FILES_PER_FOLDER; file++)
      writeFileSync(
        join(files, `module-${folder}`, `part-${file}.ts`),
        `export const part${folder}x${file} = () => total(lines);\n`.repeat(40),
      );
  }
  // Straight into one pack, as a clone has them.
  return repositoryIn(home, `mv ${files} src && git -c core.bigFileThreshold=1 add .`);
}

/** What the last round left to write would slow the next. */
const afterSync = (home: Home, timing: () => Promise<number>) => shell(home, home.root, 'sync').then(timing);

export const largeRepo: Benchmark = () =>
  Home.use({}, async (home) => {
    const { api } = home;
    const path = await largeRepository(home);
    const request = { name: 'Large', path, isolation: 'worktree' };
    let id = '';
    const create = async () => ({ id } = await api.post('/workspaces', request));
    const addWorktree = () => shell(home, path, `git worktree add -q --detach ${home.folder()}`);
    const ready = await mediansInTurn(
      3,
      () => afterSync(home, () => api.until('WorkspacePrepared', create)),
      () => afterSync(home, () => millisecondsOf(addWorktree)),
    );

    const { dir } = await api.get<WorkspaceView>(`/workspaces/${id}`);
    const session = await api.post<SessionView>(`/workspaces/${id}/sessions`);
    const turn = () =>
      api.until('TurnEnded', () => api.post(`/sessions/${session.id}/messages`, { text: JUST_ANSWER }));
    const status = async () => equal((await shell(home, dir, 'git status --porcelain')).stdout, '');
    await sleep(SETTLE_MS).then(status).then(turn);
    const idle = await mediansInTurn(15, turn, () => millisecondsOf(status));
    equal((await api.get<SessionView>(`/sessions/${session.id}`)).lastOutcome, 'completed');
    const saved = await api.get<{ items: [] }>(`/events?workspaceId=${id}&type=CheckpointSaved`);
    equal(saved.items.length, 1 + 2 * 16);

    return [
      within(READY_TARGET, `A workspace ready, ${FILES} files, against \`git worktree add\``, 'ms', ...ready),
      within(
        TURN_TARGET,
        'A turn that does nothing there, with both checkpoints, against `git status`',
        'ms',
        ...idle,
      ),
    ];
  });
