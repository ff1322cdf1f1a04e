import type { ToolCallUpdate } from '@agentclientprotocol/sdk';
import { MCP_SERVER, MCP_TOOLS } from '#events';

const OWN_NAMES = new Set(Object.keys(MCP_TOOLS).map((tool) => `mcp__${MCP_SERVER}__${tool}`));

/** A command's title is whatever the model typed, so a title counts only for a tool of no known kind. */
export function isOwnTool({ name, title, kind }: ToolCallUpdate): boolean {
  return OWN_NAMES.has(name ?? ((kind ?? 'other') === 'other' ? (title ?? '') : ''));
}
