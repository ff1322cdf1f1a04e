import { section } from '../../engine/prompt-section.js';
import type { PlanRow } from './projection.js';

export const PLANNING_PROMPT = `In this session the owner approves a plan before any work is done. If the message below asks for a change, do not make it yet: read what you need, and edit nothing. Then call \`propose_plan(goal, stages)\` of the MCP server "reprise" (search for it if it is not listed) and end your turn. Each stage is approved and run on its own, so it should leave the project working and be easy to check. A new plan replaces one that awaits approval. If the message is only a question, just answer it.

If you cannot call that tool, end your reply with the plan in exactly this form:

Plan for: THE GOAL
Stage 1: TITLE
- A step
Stage 2: TITLE
- A step
[OPTION: Go | Go All | Cancel]

To offer any other choice, end a reply with a line such as [OPTION: one | another].`;

export function stagePrompt({ goal, stages }: PlanRow, index: number, lastFailure: string): string {
  const heading = (at: number) => `Stage ${at + 1}: ${stages[at]?.title}`;
  const earlier = stages.slice(0, index).map(({ account }, at) => `${heading(at)}\n${account}`);
  const steps = stages[index]?.steps.map((step) => `- ${step}`) ?? [];
  return [
    `The owner approved stage ${index + 1} of ${stages.length} of your plan.\n\n`,
    section('goal', goal, 70_000),
    section('earlier_stages', earlier.join('\n\n'), 60_000),
    section('stage', [heading(index), ...steps].join('\n'), 320_000),
    section(
      'last_failure',
      lastFailure && `${lastFailure}\n\nPart of the stage may be done, so inspect the real state first.`,
      40_000,
    ),
    'Carry out this stage as it is written, and nothing of a later one: Reprise starts each when it is due. If it cannot be done as written, stop and say why. End with a few lines on what you did and how you checked it, and propose no new plan.',
  ].join('');
}
