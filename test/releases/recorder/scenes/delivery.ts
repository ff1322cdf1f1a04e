import { expect } from 'vitest';
import { delegate, subagent } from '../../../support/crews.js';
import { script } from '../../../support/demo-agent.js';
import { commit, git } from '../../../support/git.js';
import type { Reprise } from '../../../support/reprise.js';
import { writeFiles } from '../../../support/sandbox.js';
import { happened } from './happened.js';

const settings = { permissionMode: 'auto' } as const;

export async function commitAndMerge(reprise: Reprise): Promise<void> {
  const repository = reprise.repository();
  const workspace = await reprise.workspace({ name: 'Merging', path: repository, settings });
  const { api, path } = workspace;
  await workspace.until('ready');
  const chat = await workspace.chat(script({ do: 'write', path: 'price.txt', text: '10\n' }, 'Priced.'));
  await chat.until({ status: 'idle', lastOutcome: 'completed' });
  const [turn] = await api.events({ workspaceId: workspace.id, type: 'TurnEnded' });
  await api.post(`${path}/rewind`, { turnId: turn?.type === 'TurnEnded' && turn.data.turnId, to: 'before' });
  await happened(workspace, 'FilesRewound');
  await api.post(`${path}/rewind/undo`);
  await happened(workspace, 'FilesRewound', 2);

  await api.post(`${path}/git/commit`, { message: 'Set the price' });
  await happened(workspace, 'ChangesCommitted');
  commit(repository, { 'other.txt': 'Other\n' });
  await api.post(`${path}/git/update`);
  await happened(workspace, 'BranchUpdated');
  await api.post(`${path}/git/merge`, { confirm: true });
  await happened(workspace, 'BranchMerged');

  commit(repository, { 'price.txt': '11\n' });
  commit(workspace.dir, { 'price.txt': '12\n' });
  await api.call('POST', `${path}/git/update`);
  await happened(workspace, 'OperationFailed');
  await api.post(`${path}/git/hand-over`);
  await happened(workspace, 'TurnEnded', 2);

  const comment = (text: string) => api.post(`${path}/comments`, { path: 'price.txt', line: 1, text });
  const [kept, dropped] = [await comment('Too low'), await comment('Too high')];
  await api.patch(`${path}/comments/${kept.id}`, { text: `Too low.\n${script('Noted.')}` });
  await api.delete(`${path}/comments/${dropped.id}`);
  await api.post(`${path}/comments/send`);
  await happened(workspace, 'TurnEnded', 3);
  await comment('Not sent yet');
}

/** The remote is named for a forge, and pushes go to a bare repository. */
export async function pullRequest(reprise: Reprise): Promise<void> {
  const [repository, bare] = [reprise.repository(), reprise.sandbox.folder()];
  git(bare, 'init', '--bare');
  git(repository, 'remote', 'add', 'origin', 'https://github.test/acme/app.git');
  git(repository, 'remote', 'set-url', '--push', 'origin', bare);
  const view = {
    title: 'Work',
    state: 'OPEN',
    isDraft: false,
    statusCheckRollup: [{ context: 'unit', state: 'PENDING' }],
  };
  const replies = ['https://github.test/acme/app/pull/7', JSON.stringify(view)].map((stdout) => ({ stdout }));
  writeFiles(reprise.sandbox.env.HOME, { 'forge-replies.json': JSON.stringify(replies) });
  const workspace = await reprise.workspace({ name: 'Pull request', path: repository });
  await workspace.until('ready');
  commit(workspace.dir, { 'work.txt': 'Work\n' });

  await reprise.api.post(`${workspace.path}/git/push`);
  await happened(workspace, 'BranchPushed');
  await reprise.api.post(`${workspace.path}/pull-request`, { title: 'Work', body: 'It works.' });
  await happened(workspace, 'PullRequestOpened');
}

export async function deletedRootOfACrew(reprise: Reprise): Promise<void> {
  const workspace = await reprise.workspace({ name: 'Deleted', path: reprise.repository(), settings });
  const { branch } = await workspace.until('ready');
  await workspace.chat(script(delegate('Orphan', { do: 'hang' })));
  await (await subagent(reprise, workspace, 'Orphan')).reaches('hang');
  await reprise.api.delete(`${workspace.path}?confirm=${encodeURIComponent(String(branch))}`);
  await expect
    .poll(async () => (await reprise.api.call('GET', workspace.path)).status, { timeout: 120_000 })
    .toBe(404);
}
