import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { claude } from '../../libs/agents/src/claude.js';
import { newHome } from '../cli/home.js';
import { registryAccess } from './clone.js';

it('installs the pinned Claude adapter once, which makes Claude the default', async () => {
  const home = await newHome();
  const env = await registryAccess();
  expect((await home.run(['agents', 'install', 'claude'], env)).exitCode).toBe(0);

  const folder = `claude-${claude.adapter?.version}`;
  expect(readdirSync(join(home.folder, 'agents'))).toEqual([folder]);
  const manifest = join(
    home.folder,
    'agents',
    folder,
    'node_modules',
    `${claude.adapter?.package}/package.json`,
  );
  expect(JSON.parse(readFileSync(manifest, 'utf8')).version).toBe(claude.adapter?.version);
  expect(JSON.parse((await home.run(['agents', '--json'])).stdout)).toContainEqual(
    expect.objectContaining({ id: 'claude', available: true, isDefault: true }),
  );
  expect((await home.run(['agents', 'install', 'claude'], env)).stdout).toContain('already installed');
});
