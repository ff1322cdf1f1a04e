import 'reflect-metadata';
import { MESSAGE_METADATA } from '@nestjs/websockets/constants.js';
import { beforeAll, describe, expect, it } from 'vitest';
import { MCP_TOOLS } from '#events';
import type { Chat } from '../support/chat.js';
import { script } from '../support/demo-agent.js';
import { agentAccess, callTool, toolNames, waitingAgent } from '../support/mcp.js';
import { review } from '../support/reviews.js';
import { sharedServices } from '../support/services.js';
import { openSocket } from '../support/socket.js';
import { until } from '../support/until.js';
import { SOCKET_MESSAGES, TOOL_USERS, WHO_MAY } from './role-rules.js';

const reprise = sharedServices();
const tokens: Record<string, string> = {};
let own: Chat, other: Chat;

const as = (role: string) => reprise.api.as(tokens[role] ?? '');
const createToken = async (name: string, role: string, ...chats: Chat[]) =>
  (
    await reprise.api.post('/tokens', {
      name,
      role,
      workspaceIds: chats[0] && chats.map(({ workspace }) => workspace.id),
    })
  ).token;

beforeAll(async () => {
  [own, other] = await Promise.all([reprise.chat(), reprise.chat()]);
  tokens.owner = await createToken('deputy', 'owner');
  tokens.viewer = await createToken('wall', 'viewer');
  tokens.viewerOfOne = await createToken('guest', 'viewer', own);
  tokens.app = await createToken('bot', 'app', own);
  tokens.agent = (await waitingAgent(await reprise.workspace())).token;
  tokens.nobody = 'wrong';
});

describe('every route', () => {
  const ROLES_LET_IN = {
    anybody: ['owner', 'viewer', 'viewerOfOne', 'app', 'agent', 'nobody'],
    anyToken: ['owner', 'viewer', 'viewerOfOne', 'app'],
    ownerAndViewerOfAll: ['owner', 'viewer'],
    ownerAndApp: ['owner', 'app'],
    owner: ['owner'],
  };
  const rules = Object.entries(WHO_MAY).flatMap(([who, routes]) =>
    routes.map((route) => ({ route, roles: ROLES_LET_IN[who] })),
  );

  /** A write gets a body that is not JSON: whoever is let in gets 400 for it, and nothing changes. */
  async function statusOf(route: string, role: string, { id, workspace }: Chat) {
    const [method, pattern] = route.split(' ');
    const path = pattern
      .replace('/workspaces/{id}', workspace.path)
      .replace('/sessions/{id}', `/sessions/${id}`)
      .replace(/\{\w+\}/g, 'none');
    const response = await fetch(`${reprise.url}${path === '/metrics' ? '' : '/api'}${path}`, {
      method,
      headers: { authorization: `Bearer ${tokens[role]}` },
      body: method === 'GET' ? undefined : '{',
    });
    const text = await response.text();
    return response.ok ? 'ok' : JSON.parse(text).code;
  }

  it('has a rule', async () => {
    const { paths } = await reprise.api.get('/openapi.json');
    const served = Object.entries<object>(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replace(/^\/api/, '')}`),
    );

    expect(served.sort()).toEqual(rules.map(({ route }) => route).sort());
  });

  it.each(ROLES_LET_IN.anybody)('follows its rule for %s, before the body is read', async (role) => {
    const refusal = role === 'agent' || role === 'nobody' ? 'unauthorized' : 'owner_only';
    const answers = await Promise.all(
      rules.map(async ({ route }) => {
        const code = await statusOf(route, role, own);
        const isGuarded = /^(unauthorized|owner_only|(workspace|session)_not_found|internal_error)$/.test(
          code,
        );
        return [route, isGuarded ? code : 'let in'];
      }),
    );

    expect(Object.fromEntries(answers)).toEqual(
      Object.fromEntries(rules.map(({ route, roles }) => [route, roles.includes(role) ? 'let in' : refusal])),
    );
  });

  it.each(['app', 'viewerOfOne'])('hides other workspaces and their sessions from %s', async (role) => {
    const addressed = rules.filter(
      ({ route, roles }) => roles.includes(role) && /(workspace|session)s\/\{id\}/.test(route),
    );
    const codes = await Promise.all(addressed.map(({ route }) => statusOf(route, role, other)));

    expect(new Set(codes)).toEqual(new Set(['workspace_not_found', 'session_not_found']));
  });
});

describe('a list', () => {
  it.each(['app', 'viewerOfOne'])('shows %s its own workspace alone', async (role) => {
    const api = as(role);
    const ids = (items: { id: string }[]) => items.map(({ id }) => id);
    const [elsewhere] = await reprise.api.events({ workspaceId: other.workspace.id });

    expect(ids((await api.get('/workspaces')).items)).toEqual([own.workspace.id]);
    expect(ids((await api.get('/overview')).workspaces)).toEqual([own.workspace.id]);
    expect(ids((await api.get('/titles?q=sample')).workspaces)).toEqual([own.workspace.id]);
    expect(await api.get('/activity')).toMatchObject({ lanes: [] });
    expect(ids((await api.get('/sessions')).items)).toEqual([own.id]);
    expect(new Set((await api.events()).map(({ subject }) => subject))).toEqual(new Set([own.workspace.id]));
    for (const path of [
      `/sessions?workspaceId=${other.workspace.id}`,
      `/events?workspaceId=${other.workspace.id}`,
      `/trace/${other.id}`,
      `/requests/${elsewhere?.id}`,
    ])
      expect(await api.call('GET', path), path).toMatchObject({ status: 404 });
  });

  it('shows install-wide events to the owner alone', async () => {
    expect(await as('owner').events({ type: 'HostStarted' })).toHaveLength(1);
    expect(await as('viewer').events({ type: 'HostStarted' })).toEqual([]);
    expect(await as('viewer').events({ workspaceId: other.workspace.id })).not.toEqual([]);
  });
});

describe('an app', () => {
  it('chats and changes tasks under its own name, but changes no permission mode', async () => {
    const app = as('app');
    const auto = { settings: { permissionMode: 'auto' } };
    await app.post(`${own.workspace.path}/tasks`, { title: 'From the bot' });

    expect(await reprise.api.events({ type: 'TaskCreated' })).toMatchObject([{ actor: 'app:bot' }]);
    for (const [method, path] of [
      ['POST', `${own.workspace.path}/sessions`],
      ['PATCH', own.path],
    ])
      expect(await app.call(method, path, { body: auto })).toMatchObject({
        status: 403,
        body: { code: 'owner_only' },
      });
    expect(await own.view()).toMatchObject({ settings: { permissionMode: 'ask' } });
  });
});

it('gives a receipt to its sender, but not to a later token of that name with other workspaces', async () => {
  const first = reprise.api.as(await createToken('reused', 'app', other));
  await first.call('PATCH', other.path, { headers: { 'idempotency-key': 'build-1' } });
  expect(await first.get('/requests/build-1')).toMatchObject({ ok: true });
  await reprise.api.delete('/tokens/reused');

  const second = reprise.api.as(await createToken('reused', 'app', own));

  expect(await second.call('GET', '/requests/build-1')).toMatchObject({ status: 404 });
});

describe('the socket', () => {
  it('has a rule for each message', async () => {
    const { LiveGateway } = await import('../../apps/gateway/src/core/socket/live.gateway.js');
    const handled = Object.values(Object.getOwnPropertyDescriptors(LiveGateway.prototype)).flatMap(
      ({ value }) => Reflect.getMetadata(MESSAGE_METADATA, value) ?? [],
    );

    expect(handled).toEqual(Object.keys(SOCKET_MESSAGES));
  });

  it('sends each role only what it may read, live text included', async () => {
    for (const role of Object.keys(tokens).filter((each) => !SOCKET_MESSAGES.subscribe.includes(each)))
      await expect(openSocket(reprise, { token: tokens[role] })).rejects.toThrow('unauthorized');
    const sockets = await Promise.all(
      SOCKET_MESSAGES.subscribe.map((role) => openSocket(reprise, { token: tokens[role] })),
    );
    for (const socket of sockets) socket.subscribe(0, [own.id, other.id]);
    await until(() => expect(sockets.filter(({ events }) => events.length === 0)).toEqual([]));

    for (const chat of [other, own]) {
      await chat.send(script('Hello.'));
      await chat.until({ lastOutcome: 'completed' });
    }
    const hasEnded = ({ type, subject }) => type === 'TurnEnded' && subject === own.workspace.id;
    await until(() => expect(sockets.every(({ events }) => events.some(hasEnded))).toBe(true));

    const seen = sockets.map(({ events, deltas }) => ({
      fleet: events.some(({ subject }) => subject === 'fleet'),
      other: events.some(({ subject }) => subject === other.workspace.id),
      text: [...new Set(deltas.map(({ sessionId }) => sessionId))],
    }));
    expect(seen).toEqual([
      { fleet: true, other: true, text: [other.id, own.id] },
      { fleet: false, other: true, text: [other.id, own.id] },
      { fleet: false, other: false, text: [own.id] },
      { fleet: false, other: false, text: [own.id] },
    ]);
  });
});

describe('every MCP tool', () => {
  const hang = { do: 'hang' } as const;

  async function agentOf(kind: string) {
    const loop = await reprise.loop({ work: [[hang]] });
    const { workspace } = loop;
    if (kind === 'loop') await loop.startOn(['Work']);
    else if (kind === 'review') await review(workspace, [hang], { returnToSession: false });
    else if (kind === 'side') await (await workspace.chat()).sideChat(script(hang));
    else await workspace.chat(script(hang));
    await until(() => expect(workspace.journal.of('step')).not.toEqual([]));
    return agentAccess(workspace);
  }

  it('has a rule', () => {
    expect(Object.keys(TOOL_USERS).sort()).toEqual(Object.keys(MCP_TOOLS).sort());
  });

  it.each(['chat', 'loop', 'review', 'side'])('follows it for the agent of a %s session', async (kind) => {
    const agent = await agentOf(kind);
    const allowed = Object.keys(TOOL_USERS).filter((tool) => TOOL_USERS[tool].includes(kind));

    expect((await toolNames(agent)).sort()).toEqual(allowed.sort());
    for (const tool of Object.keys(TOOL_USERS).filter((each) => !allowed.includes(each)))
      await expect(callTool(agent, tool), tool).rejects.toThrow(/not found/);
  });

  it.each(['owner', 'viewer', 'app', 'nobody'])('is closed to %s', async (role) => {
    await expect(toolNames({ url: `${reprise.url}/mcp`, token: tokens[role] })).rejects.toThrow(
      /agent’s own token/,
    );
  });
});

describe('reprise token', () => {
  it.each([
    [{ name: 'wall', role: 'viewer' }, 'token_name_taken'],
    [{ name: 'new', role: 'app' }, 'invalid_request'],
    [{ name: 'new', role: 'app', workspaceIds: ['none'] }, 'workspace_not_found'],
  ])('refuses %j', async (body, code) => {
    expect((await reprise.api.call('POST', '/tokens', { body })).body).toMatchObject({ code });
  });
});
