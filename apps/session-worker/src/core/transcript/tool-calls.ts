import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type * as acp from '@agentclientprotocol/sdk';
import { z } from 'zod';
import { keepEnds, LIMITS, shorten, type ToolAction, type ToolCall } from '#events';
import { textOf } from './content-text.js';
import { printedIn, TerminalOutput } from './terminal-output.js';

/** What JSON's escapes leave of an event for the tool call itself. */
const MAX_BYTES = LIMITS.eventBytes - 4096;

const shellInput = z.object({ command: z.string() });

/** As OpenCode ends a command. */
const shellResult = z.object({ metadata: z.object({ exit: z.number() }) });

const asText = (value: unknown): string =>
  typeof value === 'string' ? value : JSON.stringify(value ?? {}, null, 2).replace(/^\{\}$/, '');

export function pathsOf({ locations, content }: acp.ToolCallUpdate): string[] {
  const inDiffs = content?.flatMap((part) => (part.type === 'diff' ? part.path : [])) ?? [];
  return [...new Set([...(locations?.map(({ path }) => path) ?? []), ...inDiffs])];
}

/** A command may come only as a title, and titles are truncated. */
function inputOf({ rawInput, kind, title }: acp.ToolCallUpdate): string {
  if (kind === 'execute' && rawInput === undefined) return title ?? '';
  return shellInput.safeParse(rawInput).data?.command ?? asText(rawInput);
}

export function outputOf({ content, rawOutput }: acp.ToolCallUpdate): string {
  const texts = content?.flatMap((part) => (part.type === 'content' ? textOf(part.content) : []));
  const output = texts?.length ? texts.join('\n') : asText(rawOutput);
  const code = shellResult.safeParse(rawOutput).data?.metadata.exit;
  return code ? `${output.trimEnd()}\nExit code ${code}` : output;
}

function actionOf(call: acp.ToolCallUpdate, each: number): ToolAction {
  const diffs = (call.content?.filter((part) => part.type === 'diff') ?? []).slice(0, 10);
  return {
    title: shorten(call.title ?? call.name ?? 'Tool call', LIMITS.title),
    kind: call.kind ?? 'other',
    paths: pathsOf(call)
      .slice(0, 20)
      .map((path) => keepEnds(path, Math.min(each, 500))),
    input: diffs.length > 0 ? '' : keepEnds(inputOf(call), each),
    diffs: diffs.map(({ path, oldText = null, newText }) => ({
      path: keepEnds(path, Math.min(each, 500)),
      oldText: oldText && keepEnds(oldText, each),
      newText: keepEnds(newText, each),
    })),
  };
}

/** As much of a tool call as fits in an event. */
export function storedForm(call: acp.ToolCallUpdate): ToolCall {
  const result = { status: call.status ?? 'pending', output: keepEnds(outputOf(call), LIMITS.outputEnd) };
  for (let each = LIMITS.outputEnd; ; each /= 4) {
    const tool = { ...actionOf(call, each), ...result };
    if (each < 100 || Buffer.byteLength(JSON.stringify(tool)) <= MAX_BYTES) return tool;
  }
}

/** A turn's tool calls. Agents send each in pieces, and may use the same ids in every turn. */
export class ToolCalls {
  private readonly calls = new Map<
    string,
    { messageId: string; call: acp.ToolCallUpdate; printed: TerminalOutput }
  >();

  has(toolCallId: string): boolean {
    return this.calls.has(toolCallId);
  }

  merge(piece: acp.ToolCallUpdate): { messageId: string; call: acp.ToolCallUpdate } {
    const known = this.calls.get(piece.toolCallId) ?? {
      messageId: randomUUID(),
      call: piece,
      printed: new TerminalOutput(),
    };
    known.printed.add(printedIn(piece));
    const { text } = known.printed;
    // A permission request may come with `{}` for its input, and the owner must still see the arguments.
    const given = Object.entries(piece).filter(
      ([, value]) => value !== null && value !== undefined && !isDeepStrictEqual(value, {}),
    );
    const merged = {
      ...known,
      call: { ...known.call, ...Object.fromEntries(given), ...(text && { rawOutput: text }) },
    };
    this.calls.set(piece.toolCallId, merged);
    return merged;
  }
}
