import { BUGS, bugsLeftIn, sourceOf, type Bug } from '../loops/shop-bugs.js';
import { NOTES } from '../script/show.js';
import { edit, read } from '../turns/tools.js';
import type { Turn } from '../turns/turn.js';
import type { ApprovedStage } from './approved-stage.js';
import { stepFor } from './proposals.js';

async function fixBug(turn: Turn, bug: Bug): Promise<string> {
  const file = sourceOf(bug);
  if (!bugsLeftIn(turn.conversation.cwd).includes(bug)) return `\`${file}\` needed no change.`;
  await read(turn, file);
  await turn.say(bug.cause);
  const { ok } = await edit(turn, file, (text) => text.replace(bug.wrong, () => bug.right));
  return `I ${ok ? 'fixed one line of' : 'was not allowed to edit'} \`${file}\`.`;
}

async function note(turn: Turn, title: string): Promise<string> {
  await read(turn, '.');
  const { ok } = await edit(turn, NOTES, (text) => `${text}- ${title}\n`);
  return `I ${ok ? 'noted this stage in' : 'was not allowed to edit'} \`${NOTES}\`.`;
}

/** It fixes the sample repository's bugs that the steps name. Any other stage it only notes. */
export async function carryOut(turn: Turn, { title, steps }: ApprovedStage): Promise<void> {
  await turn.say(`My stage is “${title}”.`);
  const results: string[] = [];
  for (const bug of BUGS.filter((each) => steps.includes(stepFor(each))))
    results.push(await fixBug(turn, bug));
  if (results.length === 0) results.push(await note(turn, title));
  await turn.say(`${results.join(' ')} I changed nothing else, and ran no tests.`);
}
