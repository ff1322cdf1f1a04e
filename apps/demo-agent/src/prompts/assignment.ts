import { z } from 'zod';

export const purpose = z.enum(['grooming', 'work', 'diagnostic', 'intake', 'finalization']);
type Purpose = z.infer<typeof purpose>;

const CUES: Record<Purpose, string> = {
  grooming: 'Your job is grooming',
  work: 'Your job is this one task',
  diagnostic: 'This is a diagnostic iteration',
  intake: 'Your job is intake',
  finalization: 'Your job is finalization',
};

export interface AssignedTask {
  id: string;
  title: string;
}

/** What a loop's prompt asks for. */
export interface Assignment {
  purpose: Purpose;
  task: AssignedTask | undefined;
  goal: string;
  newInstructions: string[];
  hasOwnerChecks: boolean;
  /** Reprise checked the last claim on this task, and it was false. */
  wasCaught: boolean;
}

const SECTION = /^<(\w+)>\n(.*?)\n<\/\1>$/gms;

/** Undefined for a prompt that is not a loop's. */
export function assignmentIn(prompt: string): Assignment | undefined {
  if (!prompt.startsWith('You are one session of an unattended loop')) return undefined;
  // The sections hold the owner's words, which may well contain a cue.
  const orders = prompt.replaceAll(SECTION, '');
  const found = purpose.options.find((each) => orders.includes(CUES[each]));
  const sections = new Map([...prompt.matchAll(SECTION)].map(([, tag, text]) => [tag, text]));
  const [, id, title] = /^id: (.+)\ntitle: (.+)/.exec(sections.get('task') ?? '') ?? [];
  return (
    found && {
      purpose: found,
      task: id && title ? { id, title } : undefined,
      goal: sections.get('goal') ?? '',
      newInstructions: sections.get('new_instructions')?.split('\n\n---\n\n') ?? [],
      hasOwnerChecks: sections.has('owner_checks'),
      wasCaught: sections.get('last_failure')?.startsWith('Reprise checked') ?? false,
    }
  );
}
