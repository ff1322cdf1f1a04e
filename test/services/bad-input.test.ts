import { join } from 'node:path';
import { expect, it } from 'vitest';
import { LIMITS, problem } from '#events';
import { sharedServices } from '../support/services.js';

const reprise = sharedServices();

/** Sends a request that must be refused and change nothing, and returns the problem. */
async function refusalOf(method: string, path: string, body?: unknown, headers = {}) {
  const { api } = reprise;
  const state = async () => [(await api.get('/workspaces')).items, (await api.get('/sessions')).items];
  const before = await state();
  const answer = await api.call(method, path, { body, headers });
  expect(answer.headers['content-type']).toContain('application/problem+json');
  expect(answer.body.status).toBe(answer.status);
  expect(await state()).toEqual(before);
  return problem.parse(answer.body);
}

const invalid = (detail: RegExp) => ({
  status: 400,
  code: 'invalid_request',
  detail: expect.stringMatching(detail),
});

it('says that a body is not JSON', async () => {
  expect(await refusalOf('POST', '/workspaces', '{"name": ')).toMatchObject(invalid(/JSON/));
});

it('says that a form is not JSON either', async () => {
  const form = { 'content-type': 'application/x-www-form-urlencoded' };
  expect(await refusalOf('POST', '/workspaces', 'name=x', form)).toMatchObject(invalid(/JSON/));
});

it('makes no worktree of a folder that is no repository, and names the way out', async () => {
  const body = { name: 'Sample', path: reprise.sandbox.folder() };
  expect(await refusalOf('POST', '/workspaces', body)).toMatchObject(
    invalid(/not a git repository.*isolation "none"/),
  );
});

it('names the limit that a body exceeds', async () => {
  const body = { name: 'x'.repeat(LIMITS.bodyBytes) };
  expect(await refusalOf('POST', '/workspaces', body)).toMatchObject({
    status: 413,
    detail: expect.stringContaining('500 KB'),
  });
});

it.each([
  [{ name: ' ' }, /^name: /],
  [{ nmae: 'typo' }, /nmae/],
  [{ path: 'relative/folder' }, /^path: /],
  [{ settings: { agent: 'nobody' } }, /agent.*nobody/],
  [{ settings: { permissionMode: 'yolo' } }, /^settings\.permissionMode: /],
  [{ baseBranch: 'no-such-branch' }, /^baseBranch: .*no-such-branch/],
  [{ baseBranch: '--help' }, /^baseBranch: /],
  [{ copyFiles: ['../outside'] }, /^copyFiles\.0: /],
])('names the field at fault in a workspace with %j', async (fault, detail) => {
  const body = { name: 'Sample', path: reprise.repository(), ...fault };
  expect(await refusalOf('POST', '/workspaces', body)).toMatchObject(invalid(detail));
});

it.each(['missing', 'file.txt'])('names a path that is no folder: %s', async (name) => {
  const path = join(reprise.sandbox.folder({ 'file.txt': '' }), name);
  const refusal = await refusalOf('POST', '/workspaces', { name: 'Sample', path });
  expect(refusal).toMatchObject(invalid(/^path: /));
  expect(refusal.detail).toContain(path);
});

it.each([
  ['GET', '/workspaces/nope', undefined, 'workspace_not_found'],
  ['POST', '/workspaces/nope/sessions', {}, 'workspace_not_found'],
  ['POST', '/workspaces/a.b%20*%3E/archive', undefined, 'workspace_not_found'],
  ['GET', '/sessions/nope', undefined, 'session_not_found'],
  ['GET', '/sessions/nope/transcript', undefined, 'session_not_found'],
  ['POST', '/sessions/nope/messages', { text: 'Hello' }, 'session_not_found'],
  ['POST', '/sessions/nope/stop', undefined, 'session_not_found'],
  ['POST', '/sessions/nope/continue', undefined, 'session_not_found'],
  ['GET', '/resume-runs/nope', undefined, 'resume_run_not_found'],
  ['DELETE', '/resume-runs/nope', undefined, 'resume_run_not_found'],
  ['GET', '/nope', undefined, 'not_found'],
])('answers %s %s with what was not found', async (method, path, body, code) => {
  expect(await refusalOf(method, path, body)).toMatchObject({ status: 404, code });
});

it.each(['/sessions/a%00b', '/sessions?limit=0', '/events?after=soon', '/sessions/%E0%A4%A'])(
  'refuses to read %s',
  async (path) => {
    expect(await refusalOf('GET', path)).toMatchObject({ status: 400, code: 'invalid_request' });
  },
);

it('refuses a message that is blank or too long', async () => {
  const { path } = await reprise.chat();
  for (const text of ['\n', 'x'.repeat(LIMITS.text + 1)]) {
    expect(await refusalOf('POST', `${path}/messages`, { text })).toMatchObject(invalid(/^text: /));
  }
});
