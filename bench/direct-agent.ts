import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { Readable, Writable } from 'node:stream';
import * as acp from '@agentclientprotocol/sdk';
import { locateAgents, type Launch } from '#agents';
import { readConfig } from '#platform';
import type { Home } from './home.js';

/** The demo agent as Reprise starts it, with its conversations in `state`. */
export function demoLaunch(home: Home, state: string): Launch {
  const launch = locateAgents(home.path, readConfig(home.path)).find(
    ({ profile }) => profile.id === 'demo',
  )?.launch;
  assert(launch);
  const { PATH = '', HOME = '' } = home.env;
  return { ...launch, env: { ...launch.env, PATH, HOME, DEMO_AGENT_STATE: state } };
}

/** An agent driven over ACP with nothing in between. It inherits no variable. */
export class DirectAgent {
  readonly acp: acp.ClientContext;
  private readonly texts = new EventEmitter<{ text: [string] }>();
  private readonly exit: Promise<unknown>;
  private readonly input: Writable;

  constructor({ command, args, env }: Launch, cwd: string) {
    const child = spawn(command, args, { cwd, env, stdio: ['pipe', 'pipe', 'ignore'] });
    this.exit = once(child, 'exit');
    this.input = child.stdin;
    const output = Readable.toWeb(child.stdout) as ReadableStream<Uint8Array>;
    this.acp = acp
      .client({ name: 'benchmark' })
      .onNotification('session/update', ({ params: { update } }) => {
        if (update.sessionUpdate === 'agent_message_chunk' && update.content.type === 'text')
          this.texts.emit('text', update.content.text);
      })
      .onRequest('session/request_permission', ({ params: { options } }) => ({
        outcome: {
          outcome: 'selected',
          optionId: options.find(({ kind }) => kind === 'allow_once')?.optionId ?? '',
        },
      }))
      .connect(acp.ndJsonStream(Writable.toWeb(child.stdin), output)).agent;
  }

  async initialize(): Promise<void> {
    await this.acp.request('initialize', { protocolVersion: acp.PROTOCOL_VERSION, clientCapabilities: {} });
  }

  /** Resolves at the reply's first text. */
  async prompt(sessionId: string, text: string): Promise<{ firstText: string; end: Promise<unknown> }> {
    const firstText = new Promise<string>((resolve) => this.texts.once('text', resolve));
    const end = this.acp.request('session/prompt', { sessionId, prompt: [{ type: 'text', text }] });
    return { firstText: await Promise.race([firstText, end.then(() => '')]), end };
  }

  async close(): Promise<void> {
    this.input.end();
    await this.exit;
  }
}
