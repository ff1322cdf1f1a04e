import type { ToolCallUpdate } from '@agentclientprotocol/sdk';
import type { AgentProfile } from '#agents';
import { MCP_SERVER, MCP_TOOLS } from '#events';

/** A command's title is whatever the model typed, so a title counts only for a tool of no known kind. */
function hasUsualName({ name, title, kind }: ToolCallUpdate, server: string, tool: string): boolean {
  return (name ?? ((kind ?? 'other') === 'other' ? title : undefined)) === `mcp__${server}__${tool}`;
}

export function isOwnTool(call: ToolCallUpdate, profile: AgentProfile): boolean {
  return Object.keys(MCP_TOOLS).some(
    (tool) => profile.callsMcpTool?.(call, MCP_SERVER, tool) ?? hasUsualName(call, MCP_SERVER, tool),
  );
}
