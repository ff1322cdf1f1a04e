import { expect, it } from 'vitest';
import { query } from '../support/database.js';
import { script } from '../support/demo-agent.js';
import { startReprise } from '../support/lifecycle.js';

it('starts and recovers the others when one workspace’s recovery throws, and that one once it is mended', async () => {
  const reprise = await startReprise();
  const hanging = script({ do: 'hang' }, 'After.');
  const [damaged, other] = await Promise.all([reprise.chat(hanging), reprise.chat(hanging)]);
  await Promise.all([damaged.reaches('hang'), other.reaches('hang')]);
  await reprise.kill();
  await query(reprise.postgres.url, `delete from turns where "sessionId" = '${damaged.id}'`);

  await reprise.start();
  expect((await damaged.workspace.view()).fault).toMatchObject({
    during: 'recovery',
    error: expect.stringContaining('The turns projection has no row'),
  });
  await other.until('interrupted');
  await other.continue();
  await other.until({ lastOutcome: 'completed' });

  expect(await reprise.cli(['replay', '--rebuild'])).toMatchObject({ exitCode: 0 });
  await reprise.crashAndRestart();
  expect((await damaged.workspace.view()).fault).toBeNull();
  await damaged.until('interrupted');
  await damaged.continue();
  await damaged.until({ lastOutcome: 'completed' });
});
