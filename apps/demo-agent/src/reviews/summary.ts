import { topicOf } from '../script/show.js';
import type { Turn } from '../script/turn.js';

interface Report {
  heading: string;
  text: string;
}

/** What a reviewer or a sub-agent sent back, if the prompt carries that. */
export function reportIn(prompt: string): Report | undefined {
  const [, heading, text = ''] = /^([^\n]+)\n\n<report>\n(.*)\n<\/report>$/ms.exec(prompt) ?? [];
  return heading === undefined ? undefined : { heading, text };
}

export function sumUp(turn: Turn, { heading, text }: Report): Promise<void> {
  const points = text.match(/^- \*\*.+?\*\*/gm)?.join('\n') ?? `> ${topicOf(text)}`;
  return turn.stream('agent_message_chunk', [
    `${heading} In short:\n\n${points}\n\nAs the scripted **demo agent** I cannot check this. I have edited nothing, and wait for your word.`,
  ]);
}
