import { z } from 'zod';
import { journal } from '../process/journal.js';
import { runIfAllowed, type ToolResult } from './tools.js';
import type { Turn } from './turn.js';

const taskList = z.object({ tasks: z.array(z.object({ id: z.string(), title: z.string() })) });

/** It asks first, under the name that Claude gives an MCP tool. A refusal is a result, not an exception. */
export function callTool(turn: Turn, tool: string, input: Record<string, unknown> = {}): Promise<ToolResult> {
  const name = `mcp__reprise__${tool}`;
  return runIfAllowed(turn, { name, title: name, kind: 'other', rawInput: input }, async () => {
    const result = await turn.tools.call(tool, input, turn.cancelled);
    journal({ event: 'mcp', tool, ...result }, turn.conversation);
    return result;
  });
}

export async function listTasks(turn: Turn) {
  const { ok, output } = await callTool(turn, 'list_tasks');
  if (!ok) throw new Error(`The tasks could not be listed. ${output}`);
  return taskList.parse(JSON.parse(output)).tasks;
}
