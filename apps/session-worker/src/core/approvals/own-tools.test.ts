import { expect, it } from 'vitest';
import { REAL_AGENTS } from '#agents';
import { isOwnTool } from './own-tools.js';

const NAME = 'mcp__reprise__list_tasks';
const [claude, codex] = ['claude', 'codex'].map((name) => REAL_AGENTS.find(({ id }) => id === name));
const mine = { id: 'mine', name: 'mine' };
const _meta = { is_mcp_tool_call: true };
const rawInput = { server: 'reprise', tool: 'list_tasks' };

it.each([
  [true, claude, { name: NAME }],
  [false, claude, { name: 'Bash', title: NAME }],
  [false, claude, { title: NAME }],
  [false, claude, { name: `${NAME}_too` }],
  [true, codex, { _meta, rawInput }],
  [false, codex, { rawInput }],
  [false, codex, { title: NAME }],
  [false, codex, { _meta, rawInput: { ...rawInput, server: 'reprise2' } }],
  [false, codex, { _meta, rawInput: { ...rawInput, tool: 'unknown' } }],
  [true, mine, { title: NAME }],
  [false, mine, { title: NAME, kind: 'execute' as const }],
])('knows its own tools only by what the model cannot type: %s (%#)', (expected, profile, call) => {
  expect(isOwnTool({ toolCallId: '1', ...call }, profile)).toBe(expected);
});
