import { callTool, listTasks } from '../turns/call-tool.js';
import { NOTES, topicOf } from '../script/show.js';
import { edit } from '../turns/tools.js';
import type { Turn } from '../turns/turn.js';
import type { AssignedTask, Assignment } from '../prompts/assignment.js';
import { begin, report } from './report.js';

const method = 'none: the demo agent only takes notes';

async function groom(turn: Turn, goal: string): Promise<void> {
  await turn.say(
    `I am the **demo agent**, with no model behind me. I cannot reach this goal, but I can show how a loop runs by noting each task in \`${NOTES}\`.`,
  );
  if ((await listTasks(turn)).length === 0)
    await callTool(turn, 'create_task', { title: `Note the goal: ${topicOf(goal)}` });
  await callTool(turn, 'mark_auto_loop_ready');
}

async function takeIn(turn: Turn, instructions: string[]): Promise<void> {
  const known = new Set((await listTasks(turn)).map(({ title }) => title));
  for (const title of instructions.map(topicOf).filter((each) => !known.has(each)))
    await callTool(turn, 'create_task', { title });
  await turn.say('Each new instruction now has a task.');
}

export async function note(turn: Turn, task: AssignedTask): Promise<void> {
  if (task.wasCaught) {
    const summary = 'Reprise’s checks fail, and the demo agent cannot fix that. Choose a real agent.';
    return report(turn, task, { method, check: 'The owner’s checks', passed: false, summary });
  }
  await begin(turn, task);
  const { ok: passed } = await edit(turn, NOTES, (text) => `${text}- ${task.title}\n`);
  const summary = passed
    ? `I noted this task in ${NOTES} and did nothing else. For real work, choose a real agent.`
    : `I was not allowed to edit ${NOTES}.`;
  await report(turn, task, { method, check: 'The note is written', passed, summary });
}

/** A loop's turn on work that the demo agent does not know. Its reports say how little it did. */
export async function takeNotes(turn: Turn, assignment: Assignment): Promise<void> {
  const { purpose, task, goal, newInstructions, otherCriteria } = assignment;
  if (purpose === 'intake') return takeIn(turn, newInstructions);
  if (!task) return groom(turn, goal);
  for (const each of [task, ...otherCriteria]) await note(turn, each);
}
