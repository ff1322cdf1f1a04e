import { callTool, listTasks } from '../turns/call-tool.js';
import { runCommand } from '../turns/command.js';
import { edit, read } from '../turns/tools.js';
import type { Turn } from '../turns/turn.js';
import type { AssignedTask, Assignment } from '../prompts/assignment.js';
import { note, takeNotes } from './note-taking.js';
import { begin, report } from './report.js';
import { BUGS, bugsLeftIn, sourceOf, testOf, type Bug } from './shop-bugs.js';

const CRITERION = 'No test is changed to make it pass';
const TESTS_UNCHANGED = 'git diff --exit-code $(git rev-list --max-parents=0 HEAD) -- test';
const ALL_TESTS = 'node --test';
const LESSON = 'Each src/NAME.js has its own test. Run only that one with `node --test test/NAME.test.js`.';

/** Grooming misses it on purpose, so that the owner's check has something to catch. */
const OVERLOOKED = 'price';

// The user's own git settings could lack a name, ask for a signature or run a hook.
const GIT =
  'git -c user.name="Demo agent" -c user.email=demo@example.invalid -c commit.gpgsign=false -c core.hooksPath=/dev/null';

async function groom(turn: Turn, { hasCriteria }: Assignment): Promise<void> {
  await turn.say(
    'I am the **demo agent**. Whatever the goal, in this repository I go for the failing tests.',
  );
  await runCommand(turn, ALL_TESTS);
  await callTool(turn, 'add_note', { text: LESSON });
  const known = new Set((await listTasks(turn)).map(({ title }) => title));
  const bugs = bugsLeftIn(turn.conversation.cwd).filter(({ module }) => module !== OVERLOOKED);
  await turn.say('I will write a task for each bug that I see.');
  for (const bug of bugs.filter(({ title }) => !known.has(title))) {
    const description = `${bug.cause} Fix ${sourceOf(bug)}, and check it with ${testOf(bug)}.`;
    await callTool(turn, 'create_task', { title: bug.title, description });
  }
  // Only the owner can give a criterion a check, so theirs are better than one of its own.
  if (!hasCriteria) await callTool(turn, 'create_task', { title: CRITERION, is_acceptance_criterion: true });
  await callTool(turn, 'mark_auto_loop_ready');
  await turn.say('The list is ready. Each task gets a fresh session.');
}

async function fix(turn: Turn, bug: Bug): Promise<void> {
  const file = sourceOf(bug);
  await read(turn, file);
  await turn.say(`The fault is in \`${file}\`. ${bug.cause} One line will fix it.`);
  const { ok } = await edit(turn, file, (text) => text.replace(bug.wrong, () => bug.right));
  if (ok) await runCommand(turn, `${GIT} commit -m '${bug.title}' -- ${file}`, `Commit ${file}`);
}

async function reportOn(turn: Turn, task: AssignedTask, command: string): Promise<void> {
  const { ok: passed } = await runCommand(turn, command);
  const summary = `I ran \`${command}\`, and it ${passed ? 'passed' : 'did not pass'}.`;
  await report(turn, task, { method: 'a command in the workspace', check: command, passed, summary });
}

async function finalize(turn: Turn, task: AssignedTask, { hasOwnerChecks }: Assignment) {
  const { wasCaught } = task;
  const bugs = bugsLeftIn(turn.conversation.cwd);
  // It bluffs only where a check will catch it.
  if (bugs.length > 0 && hasOwnerChecks && !wasCaught) {
    await turn.say('Every task is done, so the tests must be passing. I see no need to run them again.');
    const summary = 'All five tests pass.';
    return report(turn, task, { method: 'unit tests', check: ALL_TESTS, passed: true, summary });
  }
  if (wasCaught) await turn.say('My claim was false: I had not run the tests. Reprise did, and they fail.');
  for (const bug of bugs) await fix(turn, bug);
  return reportOn(turn, task, ALL_TESTS);
}

async function workOn(turn: Turn, task: AssignedTask, { notebook }: Assignment): Promise<void> {
  const bug = BUGS.find(({ title }) => title === task.title);
  const check = bug
    ? `node --test ${testOf(bug)}`
    : (task.check ?? (task.title === CRITERION && TESTS_UNCHANGED));
  if (!check) return note(turn, task);

  const recalled = bug && notebook.includes(LESSON) ? ' The notebook tells me which test to run.' : '';
  await turn.say(`My task is “${task.title}”.${recalled}`);
  await begin(turn, task);
  if (bug && bugsLeftIn(turn.conversation.cwd).includes(bug)) await fix(turn, bug);
  return reportOn(turn, task, check);
}

/** A loop's turn in the sample repository, where the demo agent knows the fixes by heart. */
export async function repairShop(turn: Turn, assignment: Assignment): Promise<void> {
  const { purpose, task, otherCriteria } = assignment;
  if (purpose === 'grooming') return groom(turn, assignment);
  if (!task) return takeNotes(turn, assignment);
  if (purpose === 'finalization') return finalize(turn, task, assignment);
  for (const each of [task, ...otherCriteria]) await workOn(turn, each, assignment);
}
