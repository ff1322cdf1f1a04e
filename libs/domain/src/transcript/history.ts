import { keepEnds, keepTail, type TranscriptEntry } from '#events';

const MAX_HISTORY = 60_000;
const SPEAKERS = { user: 'User', agent: 'You', tool: 'Your tool call', notice: 'Reprise' };

/** Tells an agent with a new conversation what the old one held, the latest part if it is long. */
export function historyPrompt(entries: TranscriptEntry[]): string {
  const lines = entries.flatMap(({ role, text }) =>
    role === 'thought' ? [] : [`${SPEAKERS[role]}: ${keepEnds(text, role === 'tool' ? 200 : 4000)}`],
  );
  return [
    'This session began in an earlier conversation that you cannot load. Its record follows, as background only.',
    `<history>\n${keepTail(lines.join('\n\n'), MAX_HISTORY)}\n</history>`,
    'The current request comes next.',
  ].join('\n\n');
}
