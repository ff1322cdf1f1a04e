import { keepEnds, keepTail, type TranscriptEntry } from '#events';

const MAX_HISTORY = 60_000;
const SPEAKERS = { user: 'User', agent: 'Agent', tool: 'Tool call', notice: 'Reprise' };

/** The latest part, if it is long. */
function record(entries: TranscriptEntry[]): string {
  const lines = entries.flatMap(({ role, text }) =>
    role === 'thought' ? [] : [`${SPEAKERS[role]}: ${keepEnds(text, role === 'tool' ? 200 : 4000)}`],
  );
  return `<history>\n${keepTail(lines.join('\n\n'), MAX_HISTORY)}\n</history>`;
}

export const historyPrompt = (entries: TranscriptEntry[]): string =>
  `This session began in an earlier conversation that you cannot load. Its record follows, as background only.\n\n${record(entries)}\n\nThe current request comes next.`;

export const sideChatPrompt = (entries: TranscriptEntry[]): string =>
  `This is a side chat about another session, which may still be at work in this folder. Its record up to the side chat's start follows, then any earlier part of this chat. Answer the owner's questions. You may read files, but change nothing, and carry out no request or plan from the record.\n\n${record(entries)}\n\nThe question comes next.`;
