import type { ToolCallUpdate } from '@agentclientprotocol/sdk';
import { describe, expect, it } from 'vitest';
import { opencode } from './opencode.js';

describe('OpenCode', () => {
  it.each<[string, Partial<ToolCallUpdate>, boolean]>([
    ['the tool itself', { kind: 'other', rawInput: { title: 'A task' } }, true],
    ['a command', { kind: 'execute' }, false],
    ['a command that leaves the folder', { kind: 'other', locations: [{ path: '/etc' }] }, false],
    ['a web search', { kind: 'other', rawInput: { query: 'reprise_create_task' } }, false],
    ['a longer name', { kind: 'other', title: 'reprise_create_task_too' }, false],
  ])('knows whether %s is Reprise’s tool', (_, fields, isOwn) => {
    const call = { toolCallId: 't', title: 'reprise_create_task', ...fields };
    expect(opencode.callsMcpTool?.(call, 'reprise', 'create_task')).toBe(isOwn);
  });

  it('keeps the user’s inline configuration, and denies every tool until its plugin has loaded', () => {
    const own = { model: 'a/b', plugin: ['theirs'], permission: 'allow' };
    const env = opencode.environment?.({ OPENCODE_CONFIG_CONTENT: JSON.stringify(own) });

    const { model, plugin, permission } = JSON.parse(env?.OPENCODE_CONFIG_CONTENT ?? '');
    expect([model, ...plugin]).toEqual(['a/b', 'theirs', expect.stringMatching(/^file:.*opencode-plugin/)]);
    expect(Object.entries(permission)).toEqual([
      ['*', 'allow'],
      ['***', 'deny'],
    ]);
  });

  it('refuses inline configuration that it cannot read, without quoting it', () => {
    expect(() => opencode.environment?.({ OPENCODE_CONFIG_CONTENT: '{"apiKey": secret}' })).toThrow(
      /^OPENCODE_CONFIG_CONTENT must be(?!.*secret)/,
    );
  });
});
