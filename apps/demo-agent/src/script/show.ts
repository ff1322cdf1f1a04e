import { readdirSync } from 'node:fs';
import type { Step } from './steps.js';

export const NOTES = 'DEMO_NOTES.md';
const wordMs = 20;

const INTRODUCTION = `I am the **demo agent**. No model is behind me: I play the same script whatever you ask, so that you can try Reprise for free.

1. Read a file
2. Ask before I edit \`${NOTES}\`
3. Sum up

Put the words *crash halfway* in a message to see a turn interrupted and continued.`;

export const topicOf = (request: string): string =>
  Array.from(request.trim().split('\n', 1).join()).slice(0, 120).join('');

/** What the agent does with a request that has no script. */
export function showFor(request: string, cwd: string): Step[] {
  const readme = readdirSync(cwd).find((name) => /^readme(\.\w+)?$/i.test(name));
  const crash: Step[] = /crash halfway/i.test(request) ? [{ do: 'crash', once: true }] : [];
  return [
    { do: 'think', wordMs, text: 'I should look at the project before I change anything in it.' },
    { do: 'say', wordMs, text: INTRODUCTION },
    { do: 'read', path: readme ?? '.' },
    ...crash,
    { do: 'say', wordMs, text: `I have had a look. Now I will note your request in \`${NOTES}\`.` },
    { do: 'edit', path: NOTES, append: `- ${topicOf(request)}\n` },
    {
      do: 'say',
      when: 'allowed',
      wordMs,
      text: `### Done\n\nI added one line to \`${NOTES}\` and changed nothing else. For real work, choose a real agent.`,
    },
    { do: 'say', when: 'denied', wordMs, text: 'The edit was not allowed, so I left every file as it was.' },
  ];
}
