import { planProposal, type Offer, type PlanProposal } from '#events';
import { linesOf, trimEndOf } from '../../core/transcript/prose.js';
import { readOffer } from '../../core/transcript/read-offer.js';

const HEADER = /^plan for[*_]{0,3}:(.*)/is;
const STAGE = /^stage (\d{1,3})[*_]{0,3} ?[:.–—-](.*)/is;
const STEP = /^(?:[-*+•]|\d{1,3}[.)]) (.*)/s;

export function isPlanFooter({ pick, options }: Offer): boolean {
  const labels = options.map((option) => option.toLowerCase()).join('|');
  return pick === 'one' && (labels === 'go|go all|cancel' || labels === 'go|cancel');
}

const undecorated = (line: string) => line.replace(/^(?:[\s#*_]|📋|\uFE0F)+/u, '');

/** Without the emphasis that was around its line, and without quotation marks around the whole. */
function labelOf(text: string): string {
  const label = trimEndOf(text.replace(/^[\s*_]+/, ''), '*_ \t');
  return /^["“][^"“”]*["”]$/.test(label) ? label.slice(1, -1) : label;
}

/** The plan that a reply proposes in text. Anything doubtful is no plan, since a plan's chips start work. */
export function readPlan(reply: string): PlanProposal | null {
  const { offer, shown } = readOffer(reply);
  if (!offer || !isPlanFooter(offer)) return null;
  const lines = linesOf(shown).flatMap(({ text, isOwn }) => (isOwn ? text : []));
  const start = lines.findLastIndex((line) => HEADER.test(undecorated(line)));
  const goal = HEADER.exec(undecorated(lines[start] ?? ''))?.[1];
  if (goal === undefined) return null;

  const stages: PlanProposal['stages'] = [];
  for (const line of lines.slice(start + 1)) {
    const [, number, title] = STAGE.exec(undecorated(line)) ?? [];
    const steps = stages.at(-1)?.steps;
    const step = STEP.exec(line.trim())?.[1];
    if (title !== undefined) {
      if (Number(number) !== stages.length + 1) return null;
      stages.push({ title: labelOf(title), steps: [] });
    } else if (step !== undefined) steps?.push(step.trim());
    else if (/^\s+\S/.test(line) && steps?.length) steps.push(`${steps.pop()} ${line.trim()}`);
  }
  return planProposal.safeParse({ goal: labelOf(goal), stages }).data ?? null;
}
