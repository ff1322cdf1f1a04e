import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { PermissionOption, RequestPermissionRequest, ToolCall } from '@agentclientprotocol/sdk/unstable';
import { journal } from '../process/journal.js';
import type { Turn } from './turn.js';

type Action = Omit<ToolCall, 'toolCallId' | 'status'>;

export interface ToolResult {
  ok: boolean;
  output: string;
}

const DONE: ToolResult = { ok: true, output: '' };
const DENIED: ToolResult = { ok: false, output: '' };

// The ids say nothing, because a client must choose by kind.
const OPTIONS: PermissionOption[] = [
  { optionId: 'a', kind: 'allow_always', name: 'Always allow' },
  { optionId: 'b', kind: 'allow_once', name: 'Allow' },
  { optionId: 'c', kind: 'reject_once', name: 'Reject' },
];

export async function runTool(turn: Turn, action: Action, run: () => string): Promise<void> {
  const toolCallId = randomUUID();
  await turn.record({ sessionUpdate: 'tool_call', toolCallId, status: 'in_progress', ...action });
  await turn.record({
    sessionUpdate: 'tool_call_update',
    toolCallId,
    status: 'completed',
    content: [{ type: 'content', content: { type: 'text', text: run() } }],
  });
}

async function answerTo(turn: Turn, toolCall: ToolCall): Promise<string> {
  if (turn.mode === 'auto') return 'allow_unasked';
  const request: RequestPermissionRequest = { sessionId: turn.conversation.id, toolCall, options: OPTIONS };
  const { outcome } = await turn.client.request('session/request_permission', request);
  if (outcome.outcome === 'cancelled') return 'cancelled';
  return OPTIONS.find(({ optionId }) => optionId === outcome.optionId)?.kind ?? 'unknown_option';
}

export async function runIfAllowed(
  turn: Turn,
  action: Action,
  run: () => ToolResult | Promise<ToolResult> = () => DONE,
): Promise<ToolResult> {
  const { conversation } = turn;
  const toolCallId = randomUUID();
  await turn.record({ sessionUpdate: 'tool_call', toolCallId, status: 'pending', ...action });
  const answer = await answerTo(turn, { toolCallId, ...action });
  const path = action.locations?.[0]?.path;
  journal({ event: 'permission', kind: action.kind ?? 'other', path, answer }, conversation);
  if (answer === 'cancelled') turn.cancel();
  turn.cancelled.throwIfAborted();
  const allowed = answer.startsWith('allow');
  conversation.state.answer = allowed ? 'allowed' : 'denied';
  const result = allowed ? await run() : DENIED;
  turn.cancelled.throwIfAborted();
  await turn.record({
    sessionUpdate: 'tool_call_update',
    toolCallId,
    status: result.ok ? 'completed' : 'failed',
    // Content would replace an edit's diff.
    rawOutput: result.output || undefined,
  });
  return result;
}

export function read(turn: Turn, name: string): Promise<void> {
  const path = turn.resolve(name);
  const isFolder = statSync(path).isDirectory();
  const title = isFolder ? 'List the files' : `Read ${name}`;
  return runTool(turn, { title, kind: 'read', locations: [{ path }] }, () =>
    isFolder ? readdirSync(path).join('\n') : readFileSync(path, 'utf8'),
  );
}

export function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

export function edit(turn: Turn, name: string, change: (text: string) => string): Promise<ToolResult> {
  const path = turn.resolve(name);
  const oldText = existsSync(path) ? readFileSync(path, 'utf8') : null;
  const newText = change(oldText ?? '');
  return runIfAllowed(
    turn,
    {
      title: `Edit ${name}`,
      kind: 'edit',
      locations: [{ path }],
      content: [{ type: 'diff', path, oldText, newText }],
    },
    () => {
      write(path, newText);
      return DONE;
    },
  );
}

/** Like a real agent's command, it leaves the process group. It ends by itself when its folder is removed. */
export function spawnWriter(turn: Turn, name: string): void {
  const loop = 'trap "" TERM HUP; while echo $$ >> "$0"; do sleep 0.2; done';
  const child = spawn('/bin/sh', ['-c', loop, turn.resolve(name)], { detached: true, stdio: 'ignore' });
  child.unref();
  journal({ event: 'child', childPid: child.pid }, turn.conversation);
}
