import type { McpServer } from '@agentclientprotocol/sdk/unstable';
import type { Client } from '@modelcontextprotocol/client';

export interface McpAddress {
  url: string;
  headers: Record<string, string>;
}

async function connect({ url, headers }: McpAddress): Promise<Client> {
  // Most conversations call no tool, and should not wait for this to load.
  const mcp = await import('@modelcontextprotocol/client');
  const client = new mcp.Client({ name: 'reprise-demo', version: '1' });
  await client.connect(new mcp.StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));
  return client;
}

/** The MCP server "reprise", among those that a conversation was given. */
export class RepriseTools {
  readonly address: McpAddress | undefined;
  private client: Promise<Client> | undefined;

  constructor(servers: McpServer[]) {
    const server = servers.find(({ name }) => name === 'reprise');
    if (server && 'url' in server) {
      const headers = Object.fromEntries(server.headers.map(({ name, value }) => [name, value]));
      this.address = { url: server.url, headers };
    }
  }

  async call(name: string, input: Record<string, unknown>, signal: AbortSignal) {
    if (!this.address) throw new Error('The demo agent was given no MCP server named "reprise".');
    const client = await (this.client ??= connect(this.address));
    const { content, isError } = await client.callTool({ name, arguments: input }, { signal });
    const output = content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
    return { ok: !isError, output };
  }
}
