import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import type { ScriptStep } from '../../apps/demo-agent/src/script/steps.js';
import { script } from './demo-agent.js';
import type { Workspace } from './workspace.js';

/** What Reprise gave the latest demo agent in this workspace. */
export function agentAccess({ journal }: Workspace) {
  const address = journal.of('new').at(-1)?.mcp;
  if (!address) throw new Error('No agent in this workspace was given an MCP server.');
  const token = new Headers(address.headers).get('authorization')?.replace('Bearer ', '');
  return { url: address.url, token: String(token) };
}

/** Starts an agent and waits until it is at this step, so that the test can use its token. */
export async function waitingAgent(workspace: Workspace, step: ScriptStep = { do: 'hang' }) {
  const chat = await workspace.chat(script(step));
  await chat.reaches(step.do);
  return { chat, ...agentAccess(workspace) };
}

type Access = ReturnType<typeof agentAccess>;

async function withClient<Result>({ url, token }: Access, use: (client: Client) => Promise<Result>) {
  const client = new Client({ name: 'test', version: '1' });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
  return use(client).finally(() => client.close());
}

/** One tool call by the official client. `code` is that of a refusal. */
export async function callTool(access: Access, name: string, input: Record<string, unknown> = {}) {
  const { content, isError, structuredContent } = await withClient(access, (client) =>
    client.callTool({ name, arguments: input }),
  );
  const text = content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('');
  return { text, answer: structuredContent, code: isError ? text.split(':')[0] : undefined };
}

export async function toolNames(access: Access): Promise<string[]> {
  const { tools } = await withClient(access, (client) => client.listTools());
  return tools.map(({ name }) => name);
}
