import { existsSync, readlinkSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { query } from '../../../support/database.js';
import type { Reprise } from '../../../support/reprise.js';
import { until } from '../../../support/until.js';
import type { BuiltCheckout } from '../../built-checkout.js';
import { happened } from './happened.js';

export async function parkedRequests({ api, postgres }: Reprise): Promise<void> {
  const [{ id }] = (await api.get('/workspaces')).items;
  await query(postgres.url, `alter table tasks add constraint unlucky check (title <> 'Unlucky')`);
  for (const description of ['Dismissed', 'Left'])
    await api.call('POST', `/workspaces/${id}/tasks`, { body: { title: 'Unlucky', description } });
  const parked = await until(async () => {
    const { items } = await api.get('/parked-requests');
    expect(items).toHaveLength(2);
    return items;
  });
  await query(postgres.url, 'alter table tasks drop constraint unlucky');
  await api.delete(`/parked-requests/${parked[0].id}`);
}

const NOTE_SURVIVOR = `
  import { Database, Ledger } from '#db';
  import { accept } from '#domain';
  const database = await Database.open(process.env.REPRISE_DATABASE_URL);
  const data = { workspaceId: process.argv[1], survivors: [{ pid: 4242, command: 'stuck' }] };
  await new Ledger(database).observe('host:local', () => accept([{ type: 'ProcessesSurvived', data }]));
  await database.destroy();`;

export async function troubledWorkspace(reprise: BuiltCheckout): Promise<void> {
  const workspace = await reprise.workspace({ name: 'Troubled', setup: 'test -f large' });
  const { api, path, id, dir } = workspace;
  await happened(workspace, 'PreparationFailed');
  // Too large for a checkpoint. It is sparse, and takes no room.
  workspace.write('large');
  truncateSync(join(dir, 'large'), 2 ** 30);
  await api.post(`${path}/retry`);
  await workspace.until('ready');
  rmSync(join(dir, 'large'));
  await api.patch(path, { name: 'Mended', settings: { effort: 'low' }, protectedPaths: ['test'] });

  // No process that can be started here outlives SIGKILL, so the release's own ledger is told of one.
  const noted = await reprise.node(
    ['--input-type=module', '--eval', NOTE_SURVIVOR, id],
    {},
    reprise.checkout,
  );
  expect(noted).toMatchObject({ exitCode: 0 });
  await api.delete(`${path}/survivors`);
  for (const action of ['archive', 'unarchive', 'archive']) await api.post(`${path}/${action}`);
}

/** Makes the sandbox's git wait before it does anything to a worktree. Answers with the way to undo that. */
function holdWorktreeCommands({ sandbox }: Reprise) {
  const [link, held] = [join(sandbox.root, 'bin', 'git'), join(sandbox.root, 'tmp', 'held')];
  const passOn = `exec '${readlinkSync(link)}' "$@"`;
  const replaceGit = (body: string) => {
    rmSync(link);
    writeFileSync(link, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  };
  replaceGit(`case " $* " in *" worktree "*) touch '${held}'; sleep 600;; esac\n${passOn}`);
  return { isReached: () => existsSync(held), release: () => replaceGit(passOn) };
}

/** Kills Reprise during a check and a purge, and starts it with this config. */
export async function crash(reprise: Reprise, config: Record<string, unknown>): Promise<void> {
  const { api } = reprise;
  const checks = [{ name: 'slow', command: 'test -f go || sleep 600' }];
  const checked = await reprise.workspace({ name: 'Cut check', checks });
  const purged = await reprise.workspace({ name: 'Cut purge', path: reprise.repository() });
  await Promise.all([checked.until('ready'), purged.until('ready')]);
  const task = await api.post(`${checked.path}/tasks`, { title: 'Prove it' });
  await api.post(`${checked.path}/tasks/${task.id}/done`, {});
  await happened(checked, 'ChecksStarted');
  const hold = holdWorktreeCommands(reprise);
  const purging = api.call('POST', `${purged.path}/purge`, { body: {} }).catch(() => undefined);
  await until(() => expect(hold.isReached()).toBe(true));

  await reprise.kill();
  await purging;
  hold.release();
  checked.write('go');
  reprise.configure(config);
  await reprise.start();

  await happened(checked, 'TaskCompleted');
  await happened(purged, 'WorkspacePurged');
  await api.post(`${purged.path}/restore`);
  await purged.until('ready');
}
