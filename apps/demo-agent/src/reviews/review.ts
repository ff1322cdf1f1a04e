import { z } from 'zod';
import { bugsLeftIn, isShop, sourceOf, testOf } from '../loops/shop-bugs.js';
import { callTool } from '../turns/call-tool.js';
import { NOTES } from '../script/show.js';
import type { Turn } from '../turns/turn.js';

interface Finding {
  title: string;
  severity: 'major' | 'minor';
  detail: string;
}

const changes = z.object({ summary: z.string() });

/** The cue may begin any line, since Continue quotes the request that was interrupted. */

function shopFindings(cwd: string): Finding[] {
  return (isShop(cwd) ? bugsLeftIn(cwd) : []).map((bug) => ({
    title: bug.title,
    severity: 'major',
    detail: `${bug.cause} It is in \`${sourceOf(bug)}\`, and \`${testOf(bug)}\` shows it.`,
  }));
}

function missingWork(files: string[]): Finding[] {
  if (files.some((file) => file !== NOTES)) return [];
  const detail = files.length === 0 ? 'No file has changed.' : `Only \`${NOTES}\` has changed.`;
  return [{ title: 'Do the work that was asked for', severity: 'minor', detail }];
}

function reportOf(files: string[], findings: Finding[]): string {
  return [
    findings.length === 0
      ? '**Approved.** I found nothing wrong.'
      : '**Not approved.** I have submitted what I found.',
    `Files changed: ${files.length}. This review is scripted: the demo agent only looks at which files changed, and for the bugs of its sample project.`,
  ].join('\n\n');
}

export async function review(turn: Turn): Promise<void> {
  await turn.say('I will read the changes first.');
  const read = await callTool(turn, 'get_changes');
  if (!read.ok) return turn.say(`I could not read the changes, so I give no verdict. ${read.output}`);
  const { summary } = changes.parse(JSON.parse(read.output));
  const files = summary.split('\n').flatMap((line) => line.split('\t').slice(2));
  const findings = [...shopFindings(turn.conversation.cwd), ...missingWork(files)];
  const { ok, output } = await callTool(turn, 'submit_review', { approved: findings.length === 0, findings });
  if (!ok) return turn.say(`Reprise refused my verdict. ${output}`);
  return turn.stream('agent_message_chunk', [reportOf(files, findings)]);
}
