import type { OutcomeData } from '#events';
import { bullets } from '../../automation/briefings/lists.js';
import { section } from '../../engine/prompt-section.js';

/** What an agent is told when its branch comes back. */
export function mendingPrompt(
  into: string,
  { detail, files, output, base }: OutcomeData<'LandingSetBack'>,
): string {
  const advice = base
    ? `Run \`git merge ${base.commit}\`, which is where ${into} stood. Resolve any conflict so that the intent of both sides is kept, and fix what fails without undoing what has landed.`
    : 'Fix that.';
  return [
    `The branch could not land on ${into}. ${detail}\n\n`,
    section('landed_meanwhile', bullets(base?.subjects ?? []), 4000),
    section('files', files.join('\n'), 4000),
    section('output', output, 16_000),
    `${advice} Run the checks, and commit. Do not rebase, and do not push: Reprise queues the branch again.`,
  ].join('');
}
