/** The stage that a prompt asks to have carried out. */
export interface ApprovedStage {
  title: string;
  steps: string[];
}

/** Reprise asks for a plan in a block ahead of the owner's message. */
export const asksForPlan = (context: string[]): boolean =>
  context.some((block) => block.startsWith('In this session the owner approves a plan'));

/** Undefined for a prompt that is not a stage's. */
export function stageIn(prompt: string): ApprovedStage | undefined {
  if (!/^The owner approved stage \d+ of/m.test(prompt)) return undefined;
  const [, title, steps = ''] = /^<stage>\nStage \d+: ([^\n]+)(.*?)\n<\/stage>$/ms.exec(prompt) ?? [];
  return title === undefined ? undefined : { title, steps: steps.split('\n- ').slice(1) };
}
