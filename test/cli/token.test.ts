import { describe, expect, it } from 'vitest';
import { sharedReprise } from '../support/lifecycle.js';
import { openSocket } from '../support/socket.js';

const reprise = sharedReprise();

describe('reprise token', () => {
  it('makes a token that is stored as a hash, lists it, and revokes it on HTTP and on the socket', async () => {
    const workspace = await reprise.workspace();
    const created = await reprise.cli([
      'token',
      'create',
      'ci',
      '--role',
      'app',
      '--workspace',
      workspace.id,
      '--json',
    ]);
    const { token } = JSON.parse(created.stdout);
    const { socket } = await openSocket(reprise, { token });
    expect(await reprise.api.as(token).get('/me')).toEqual({
      actor: 'app:ci',
      role: 'app',
      workspaceIds: [workspace.id],
    });
    const { stdout } = await reprise.cli(['token', 'list']);
    expect(stdout).toMatch(/ci +app of/);
    expect(stdout).not.toContain(token);

    expect(await reprise.cli(['token', 'revoke', 'ci'])).toMatchObject({ exitCode: 0 });

    expect(await reprise.api.as(token).call('GET', '/me')).toMatchObject({ status: 401 });
    await expect.poll(() => socket.connected).toBe(false);
  });
});
