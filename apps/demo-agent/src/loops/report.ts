import { callTool } from '../turns/call-tool.js';
import type { Turn } from '../turns/turn.js';
import type { AssignedTask } from '../prompts/assignment.js';

export interface Finding {
  method: string;
  check: string;
  passed: boolean;
  summary: string;
}

export async function begin(turn: Turn, task: AssignedTask): Promise<void> {
  await callTool(turn, 'update_task', { task_id: task.id, status: 'in_progress' });
}

/** Claims the task if its check passed, and otherwise leaves the finding for the next session. */
export async function report(turn: Turn, task: AssignedTask, { method, check, passed, summary }: Finding) {
  const verification = { method, summary, checks: [{ name: check, status: passed ? 'passed' : 'failed' }] };
  const { ok, output } = await callTool(turn, passed ? 'mark_task_done' : 'update_task', {
    task_id: task.id,
    verification,
  });
  await turn.say(ok ? summary : `Reprise refused my report. ${output}`);
}
