import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';

/** An MCP server whose one tool does nothing, so that an agent without Reprise has the same call to make. */
export async function serveTool(tool: string) {
  const mcp = createMcpHandler(() => {
    const server = new McpServer({ name: 'benchmark', version: '1' });
    server.registerTool(tool, {}, () => ({ content: [] }));
    return server;
  });
  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, headers } = request;
    const body = (await text(request)) || undefined;
    const reply = await mcp.fetch(
      new Request(url, { method, headers: headers as Record<string, string>, body }),
    );
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  }
  const http = createServer((request, response) => void answer(request, response));
  await once(http.listen(0, '127.0.0.1').unref(), 'listening');
  const url: string = `http://127.0.0.1:${(http.address() as AddressInfo).port}`;
  return { type: 'http' as const, name: 'reprise', url, headers: [] };
}
