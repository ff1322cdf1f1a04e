import { topicOf } from '../script/show.js';
import type { Turn } from '../turns/turn.js';

/** The first line of the last thing said in the parent's record. Undefined outside a side chat's opening. */
export function parentsLastWords(context: string[]): string | undefined {
  const opening = context.find((block) => block.startsWith('This is a side chat'));
  return opening && topicOf([...opening.matchAll(/^(?:User|Agent): (.+)/gm)].at(-1)?.[1] ?? '');
}

export async function answerAside(turn: Turn, lastWords: string): Promise<void> {
  await turn.say('I am the **demo agent**, so I cannot really answer. In a side chat I change nothing.');
  await turn.say(
    lastWords
      ? `When this chat began, the last thing said in the session was:\n\n> ${lastWords}`
      : 'When this chat began, nothing had been said in the session.',
  );
}
