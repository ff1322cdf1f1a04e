import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, utimesSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { writeFiles } from '../support/sandbox.js';
import { TOKENS_PER_ANSWER } from './support/model-server.js';
import { opencode } from './support/opencode.js';
import { areChosen } from './support/real-agent.js';
import { stage } from './support/stage.js';

describe.runIf(areChosen(opencode))('OpenCode with the user’s own configuration', () => {
  const { reprise, model } = stage([opencode]);
  const configure = (config: object) =>
    writeFiles(reprise.sandbox.env.HOME, { '.config/opencode/opencode.json': JSON.stringify(config) });

  // First, while no warm agent can be holding them.
  it('starts although a dead process has left its locks behind', async () => {
    const { HOME } = reprise.sandbox.env;
    const keys = [
      `npm-install:${HOME}/.config/opencode`,
      `mcp-auth:${HOME}/.local/share/opencode/mcp-auth.json`,
    ];
    const locks = keys.map((key) =>
      join(HOME, '.local/state/opencode/locks', `${createHash('sha1').update(key).digest('hex')}.lock`),
    );
    const holder = { token: 'lost', pid: spawnSync('true').pid, hostname: hostname() };
    // So that they cannot go stale merely because the test waits.
    const tomorrow = new Date(Date.now() + 86_400_000);
    for (const lock of locks) {
      writeFiles(lock, { heartbeat: '', 'meta.json': JSON.stringify(holder) });
      utimesSync(join(lock, 'heartbeat'), tomorrow, tomorrow);
    }
    model.on('Say hello', 'Hello.');

    const chat = await reprise.chat('Say hello');

    await chat.until({ status: 'idle', lastOutcome: 'completed' });
    await expect.poll(() => locks.filter(existsSync)).toEqual([]);
  });

  it('asks for what the user allows, refuses what the user denies, and reads unasked', async () => {
    configure({
      permission: { '*': 'allow', read: { '*secret*': 'deny' }, bash: { '*': 'allow', 'rm *': 'deny' } },
      tools: { write: false },
      agent: { build: { permission: { bash: { 'touch *': 'allow' } } } },
    });
    const path = reprise.repository({ 'notes.txt': 'Marzipan\n', 'secret.txt': 'Nougat\n' });
    const workspace = await reprise.workspace({ path });
    const read = (file: string) => ({ name: 'read', arguments: { filePath: join(workspace.dir, file) } });
    const steps = [
      read('notes.txt'),
      read('secret.txt'),
      opencode.run('rm notes.txt'),
      opencode.run('touch new.txt'),
    ];
    model.on('Tidy up', ...steps, 'Tidied.');

    const chat = await workspace.chat('Tidy up');

    expect(await chat.answer('deny')).toMatchObject({ input: 'touch new.txt' });
    const { usage } = await chat.until({ status: 'idle', lastOutcome: 'completed' });
    expect(model.lastHeard('Tidy up', 'tool')).toEqual(
      ['Marzipan', 'a rule which prevents', 'a rule which prevents', 'rejected'].map((text) =>
        expect.stringContaining(text),
      ),
    );
    const offered = model.requestsWith('Tidy up')[0].tools.map(({ name }) => name);
    expect(offered.filter((name) => ['bash', 'write', 'task'].includes(name))).toEqual(['bash']);
    expect(usage.tokens).toBe((steps.length + 1) * TOKENS_PER_ANSWER);
  });

  it('runs two agents at once although the user has fixed its port', async () => {
    configure({ server: { port: 4096 } });
    model.on('Leave a mark', opencode.run('touch mark.txt'), 'Marked.');

    const chats = [await reprise.chat('Leave a mark'), await reprise.chat('Leave a mark')];

    await Promise.all(chats.map((chat) => chat.until('waiting')));
    for (const chat of chats) {
      await chat.answer('allow');
      await chat.until({ status: 'idle', lastOutcome: 'completed' });
      expect(chat.workspace.read('mark.txt')).toBe('');
    }
  });

  // A known gap. OpenCode asks for the programs in a command, and here it finds none.
  it('runs a redirection unasked when the command is only `cd`', async () => {
    model.on('Empty the log', opencode.run('cd . > log.txt'), 'Emptied.');

    const chat = await reprise.chat('Empty the log');

    await chat.until({ status: 'idle', lastOutcome: 'completed' });
    expect(chat.workspace.read('log.txt')).toBe('');
  });
});
