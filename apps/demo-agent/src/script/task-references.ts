import { RequestError } from '@agentclientprotocol/sdk/unstable';
import type { Turn } from '../turns/turn.js';
import { listTasks } from '../turns/call-tool.js';

async function idOf(turn: Turn, title: string | undefined): Promise<string> {
  const task =
    title === undefined ? turn.assignment?.task : (await listTasks(turn)).find((it) => it.title === title);
  if (!task) throw RequestError.invalidParams(undefined, `there is no task ${title ?? 'in this turn'}`);
  return task.id;
}

/** A script cannot know ids. It writes `$task` for the turn's task, and `$task:TITLE` for any other. */
export async function withTaskIds(turn: Turn, input: Record<string, unknown>) {
  const resolved = { ...input };
  for (const [name, value] of Object.entries(input)) {
    const reference = typeof value === 'string' && /^\$task(?::(.+))?$/.exec(value);
    if (reference) resolved[name] = await idOf(turn, reference[1]);
  }
  return resolved;
}
