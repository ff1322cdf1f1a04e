import { appendFileSync } from 'node:fs';
import type { McpAddress } from '../mcp/reprise-tools.js';
import type { TurnKind } from '../prompts/turn-kind.js';

type Observation =
  | { event: 'start' | 'load' | 'cancel' | 'late' }
  | { event: 'new'; mcp: McpAddress | undefined }
  | {
      event: 'prompt';
      text: string;
      context: string[];
      images: { type: string; data: string }[];
      purpose: TurnKind | undefined;
      mode: string;
      model: string;
      effort: string;
    }
  | { event: 'step'; do: string }
  | { event: 'permission'; kind: string; path: string | undefined; answer: string }
  | { event: 'mcp'; tool: string; ok: boolean; output: string }
  | { event: 'child'; childPid: number | undefined };

export type JournalEntry = Observation & { pid: number; cwd: string; conversationId: string | undefined };

/** Notes what the agent itself saw, for tests to judge by. Nothing is kept unless a file is named. */
export function journal(observation: Observation, conversation?: { id: string; cwd: string }): void {
  const file = process.env.DEMO_AGENT_JOURNAL;
  if (!file) return;
  const entry: JournalEntry = {
    ...observation,
    pid: process.pid,
    cwd: conversation?.cwd ?? process.cwd(),
    conversationId: conversation?.id,
  };
  appendFileSync(file, `${JSON.stringify(entry)}\n`);
}
