import { expect, it } from 'vitest';
import { demoAgent, script } from '../support/demo-agent.js';
import { git } from '../support/git.js';
import { sharedServices } from '../support/services.js';

const reprise = sharedServices({
  env: { REPRISE_HOST: 'laptop' },
  config: { agents: { fussy: demoAgent({ exitUnless: 'mended' }) } },
});

it('takes the only host when none is named, whatever it is called', async () => {
  expect(await (await reprise.workspace()).until('ready')).toMatchObject({ host: 'laptop' });
});

it('works in a folder that git objects to, when no worktree is wanted', async () => {
  const path = reprise.sandbox.folder();
  git(path, 'init', '--bare');
  expect(await (await reprise.workspace({ path, isolation: 'none' })).until('ready')).toMatchObject({
    branch: null,
  });
});

it('tells an agent that starts at last what it was asked before', async () => {
  const chat = await reprise.chat('Rename the module', { agent: 'fussy' });
  await chat.until('interrupted');
  chat.workspace.write('mended');
  await chat.send(script('Done.'));
  await chat.until('idle');
  expect(JSON.stringify(chat.journal.of('prompt')[0].context)).toContain('Rename the module');
});
