import { describe, expect, it } from 'vitest';
import { gemini } from './gemini.js';

describe('Gemini CLI', () => {
  it('knows Reprise’s tool by its server and name, and never by a title', () => {
    const call = (server_name: string, tool_name: string) => ({
      toolCallId: 't',
      _meta: { 'gemini-cli': { mcp: { server_name, tool_name } } },
    });
    const calls = [
      call('reprise', 'list_tasks'),
      call('reprise_list', 'tasks'),
      { toolCallId: 't', kind: 'other', title: 'mcp_reprise_list_tasks' } as const,
    ];
    expect(calls.map((each) => gemini.callsMcpTool?.(each, 'reprise', 'list_tasks'))).toEqual([
      true,
      false,
      false,
    ]);
  });

  it('reads a bad key as signed out, although its status is 400', () => {
    const text = 'API key not valid. Please pass a valid API key.';
    expect(gemini.readError?.({ code: 400, data: {}, text })).toBe('auth');
  });

  it('trusts the workspace unless the user’s environment says not to', () => {
    expect(gemini.environment?.({})).toEqual({ GEMINI_CLI_TRUST_WORKSPACE: 'true' });
    const distrust = { GEMINI_CLI_TRUST_WORKSPACE: 'false' };
    expect(gemini.environment?.(distrust)).toEqual(distrust);
  });
});
