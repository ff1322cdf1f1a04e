import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { jetstreamManager } from '@nats-io/jetstream';
import { waitingAgent } from '../../support/mcp.js';
import { connectTo } from '../../support/publisher.js';
import type { Reprise } from '../../support/reprise.js';
import type { Contract } from './contract.js';
import { readCommands } from './read-commands.js';

const bearer = (token: string) => ({ headers: { authorization: `Bearer ${token}` } });

async function readTools(reprise: Reprise): Promise<Contract['tools']> {
  const workspace = await reprise.workspace();
  await workspace.until('ready');
  const { url, token } = await waitingAgent(workspace);
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: bearer(token) }));
  const { tools } = await client.listTools().finally(() => client.close());
  return JSON.parse(JSON.stringify(Object.fromEntries(tools.map((tool) => [tool.name, tool]))));
}

async function readStreams({ nats }: Reprise): Promise<Contract['streams']> {
  const connection = await connectTo(nats.url);
  try {
    const streams = await (await jetstreamManager(connection)).streams.list().next();
    return Object.fromEntries(streams.map(({ config }) => [config.name, config.subjects]));
  } finally {
    await connection.close();
  }
}

async function readMetrics({ url, token }: Reprise): Promise<Contract['metrics']> {
  const text = await (await fetch(`${url}/metrics`, bearer(token))).text();
  return Object.fromEntries([...text.matchAll(/^# TYPE (reprise_\w+) (\w+)/gm)].map((line) => line.slice(1)));
}

/** Asks a running Reprise from outside, so that it works on any release. */
export async function readContract(reprise: Reprise): Promise<Contract> {
  const [openapi, asyncapi, tools, commands, streams, metrics] = await Promise.all([
    reprise.api.get('/openapi.json'),
    reprise.api.get('/asyncapi.json'),
    readTools(reprise),
    readCommands(reprise),
    readStreams(reprise),
    readMetrics(reprise),
  ]);
  return { openapi, asyncapi, tools, commands, streams, metrics };
}
