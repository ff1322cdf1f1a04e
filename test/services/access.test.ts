import { describe, expect, it } from 'vitest';
import { sharedServices } from '../support/services.js';
import { openSocket } from '../support/socket.js';

const reprise = sharedServices({ config: { allowedHosts: ['reprise.test'] } });

const anonymous = { authorization: undefined };

async function newCode(): Promise<string> {
  const { url } = await reprise.api.post('/sign-in-links');
  return url.replace(`${reprise.url}/#signin=`, '');
}

const signIn = (code: string) => reprise.api.call('POST', '/sign-in', { body: { code }, headers: anonymous });

describe('a token', () => {
  it.each([undefined, 'Bearer wrong', 'Bearer '])(
    'is needed on loopback too, and %j is none',
    async (authorization) => {
      for (const [method, path] of [
        ['GET', '/workspaces'],
        ['GET', '/events'],
        ['POST', '/sessions/resume-all'],
        ['POST', '/sign-in-links'],
      ] as const) {
        const answer = await reprise.api.call(method, path, { headers: { authorization } });
        expect(answer).toMatchObject({ status: 401, body: { code: 'unauthorized' } });
      }
    },
  );

  it('is not needed for health', async () => {
    expect(await reprise.api.call('GET', '/health', { headers: anonymous })).toMatchObject({ status: 200 });
  });

  it('is needed on the socket', async () => {
    await expect(openSocket(reprise, { token: 'wrong' })).rejects.toThrow('unauthorized');
  });
});

describe('a sign-in link', () => {
  it('works once, even when two browsers race, and sets no cookie', async () => {
    const code = await newCode();

    const answers = await Promise.all([signIn(code), signIn(code)]);

    expect(answers.map(({ status, body }) => body.code ?? status)).toEqual(
      expect.arrayContaining([201, 'sign_in_link_spent']),
    );
    expect(answers.flatMap(({ headers }) => headers['set-cookie'] ?? [])).toEqual([]);
  });

  it('gives a token of the browser’s own, which signing out revokes on HTTP and on the socket', async () => {
    const { token } = (await signIn(await newCode())).body;
    const browser = reprise.api.as(token);
    const { socket } = await openSocket(reprise, { token });
    expect(await browser.call('GET', '/workspaces')).toMatchObject({ status: 200 });

    await browser.delete('/sign-in');

    expect(await browser.call('GET', '/workspaces')).toMatchObject({ status: 401 });
    await expect.poll(() => socket.connected).toBe(false);
    expect(await reprise.api.call('GET', '/workspaces')).toMatchObject({ status: 200 });
  });

  it('leaves no secret in the log or in what Reprise prints', async () => {
    const code = await newCode();
    const { token } = (await signIn(code)).body;
    await reprise.api.as(token).post('/workspaces', { name: 'Sample', path: reprise.repository() });

    const written = JSON.stringify(await reprise.api.events()) + reprise.output;

    expect([code, token, reprise.token].filter((secret) => written.includes(secret))).toEqual([]);
  });
});

describe('Host and Origin', () => {
  it.each([
    [{ host: 'other.test' }, 'host_not_allowed'],
    [{ host: 'localhost.other.test' }, 'host_not_allowed'],
    [{ origin: 'http://other.test' }, 'origin_not_allowed'],
    [{ origin: 'http://127.0.0.1:3000' }, 'origin_not_allowed'],
    [{ origin: 'null' }, 'origin_not_allowed'],
  ])('refuses %j on HTTP and on the socket, although the token is good', async (headers, code) => {
    expect(await reprise.api.call('GET', '/workspaces', { headers })).toMatchObject({
      status: 403,
      body: { code },
    });
    await expect(openSocket(reprise, { headers })).rejects.toThrow(/websocket error|not_allowed/);
  });

  it.each(['localhost', 'reprise.test'])('accepts a page served from %s', async (name) => {
    const host = `${name}:${reprise.port}`;
    const headers = { host, origin: `http://${host}` };

    expect(await reprise.api.call('GET', '/workspaces', { headers })).toMatchObject({ status: 200 });
    expect((await openSocket(reprise, { headers })).socket.connected).toBe(true);
  });
});
