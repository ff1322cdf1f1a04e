import { BUGS, bugsLeftIn, isShop, sourceOf, type Bug } from '../loops/shop-bugs.js';
import { callTool } from '../turns/call-tool.js';
import { NOTES, topicOf } from '../script/show.js';
import { read } from '../turns/tools.js';
import type { Turn } from '../turns/turn.js';

export const stepFor = (bug: Bug): string => `${bug.title}, in ${sourceOf(bug)}`;

const SHOP_PLAN = {
  goal: 'Make the checkout’s five failing tests pass',
  stages: [
    { title: 'Add up the order correctly', steps: BUGS.slice(0, 2).map(stepFor) },
    { title: 'Correct tax and shipping', steps: BUGS.slice(2, 4).map(stepFor) },
    { title: 'Tidy the price labels', steps: BUGS.slice(4).map(stepFor) },
  ],
};

const notesPlan = (request: string) => ({
  goal: topicOf(request),
  stages: [
    { title: 'Survey the project', steps: ['List the files', `Note the survey in ${NOTES}`] },
    { title: 'Outline the change', steps: ['Look for what it touches', `Note the outline in ${NOTES}`] },
    { title: 'Review the result', steps: ['Look over the files again', `Note the review in ${NOTES}`] },
  ],
});

/** A planning turn: it reads, proposes three stages and edits nothing. */
export async function proposePlan(turn: Turn, request: string): Promise<void> {
  const { cwd } = turn.conversation;
  const knowsTheWork = isShop(cwd) && bugsLeftIn(cwd).length > 0;
  await turn.say(
    knowsTheWork
      ? 'I am the **demo agent**. Whatever you ask, in this repository I plan for the failing tests.'
      : `I am the **demo agent**, with no model behind me, so my stages only write to \`${NOTES}\`.`,
  );
  await read(turn, '.');
  const { ok, output } = await callTool(turn, 'propose_plan', knowsTheWork ? SHOP_PLAN : notesPlan(request));
  await turn.say(
    ok ? 'I propose three stages. Nothing changes until you approve one.' : `My plan was refused. ${output}`,
  );
}
