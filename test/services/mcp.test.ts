import { describe, expect, it } from 'vitest';
import { mcp, script } from '../support/demo-agent.js';
import { callTool, waitingAgent } from '../support/mcp.js';
import { kill } from '../support/processes.js';
import { sharedServices } from '../support/services.js';
import { until } from '../support/until.js';

const reprise = sharedServices();

async function statusOfMcp(token: string): Promise<number> {
  const response = await fetch(`${reprise.url}/mcp`, {
    method: 'POST',
    headers: {
      authorization: `Bearer ${token}`,
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' }),
  });
  await response.text();
  return response.status;
}

describe.concurrent('an agent’s token', () => {
  it('reaches its own workspace only, and only by MCP', async () => {
    const [own, other] = await Promise.all([reprise.loop(), reprise.loop()]);
    await own.addTask({ title: 'Mine' });
    const { id: task_id } = await other.addTask({ title: 'Theirs' });
    const { id: session_id } = await other.workspace.chat();
    const agent = await waitingAgent(own.workspace);

    const listed = await callTool(agent, 'list_tasks');
    expect(listed.answer).toMatchObject({ tasks: [{ title: 'Mine', sort_order: 0 }] });
    expect(JSON.parse(listed.text)).toEqual(listed.answer);
    expect((await callTool(agent, 'get_workspace_info')).answer).toMatchObject({ id: own.workspace.id });
    expect((await callTool(agent, 'read_conversation', { session_id: agent.chat.id })).text).toContain(
      '@script',
    );

    for (const tool of ['update_task', 'mark_task_done', 'delete_task'])
      expect(await callTool(agent, tool, { task_id })).toMatchObject({ code: 'task_not_found' });
    expect(await callTool(agent, 'read_conversation', { session_id })).toMatchObject({
      code: 'session_not_found',
    });
    expect(await reprise.api.as(agent.token).call('GET', own.workspace.path)).toMatchObject({ status: 401 });
    expect(JSON.stringify(await reprise.api.events())).not.toContain(agent.token);
  });

  it.each(['stopped', 'killed'])('is dead once its process is %s', async (how) => {
    const { chat, token } = await waitingAgent(await reprise.workspace());
    expect(await statusOfMcp(token)).toBe(200);

    if (how === 'stopped') await chat.stop();
    else chat.journal.pids().forEach(kill);
    await chat.until(how === 'stopped' ? 'idle' : 'interrupted');

    expect(await statusOfMcp(token)).toBe(401);
  });

  it('is dead once its process dies between turns', async () => {
    const { chat, token } = await waitingAgent(await reprise.workspace(), { do: 'say', text: 'Done.' });
    await chat.until({ status: 'idle', lastOutcome: 'completed' });

    chat.journal.pids().forEach(kill);

    await until(async () => expect(await statusOfMcp(token)).toBe(401));
  });

  it('is the only kind that MCP takes', async () => {
    expect(await statusOfMcp(reprise.token)).toBe(401);
    expect(await statusOfMcp('')).toBe(401);
  });
});

describe.concurrent('in the mode that asks', () => {
  it('Reprise’s own tools run unasked, and show as tool calls', async () => {
    const chat = await reprise.chat(script(mcp('create_task', { title: 'Write it down' })));

    await chat.until({ status: 'idle', lastOutcome: 'completed' });

    expect(chat.journal.of('permission')).toMatchObject([{ answer: 'allow_once' }]);
    expect(await chat.texts('tool')).toEqual([expect.stringContaining('create_task')]);
    expect((await reprise.api.get(`${chat.workspace.path}/tasks`)).items).toMatchObject([
      { title: 'Write it down', writtenByAgent: true },
    ]);
  });

  it.each([
    { kind: 'other', name: 'mcp__reprise__list_tasks_and_more' },
    { kind: 'other', name: 'mcp__not_reprise__list_tasks' },
    { kind: 'execute', command: 'mcp__reprise__list_tasks' },
  ] as const)('a look-alike asks: %o', async (call) => {
    const chat = await reprise.chat(script({ do: 'ask', ...call }));

    await chat.answer('deny');

    await until(() => expect(chat.journal.of('permission')).toMatchObject([{ answer: 'reject_once' }]));
  });
});
