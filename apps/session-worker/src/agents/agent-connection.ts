import { Writable, type Readable } from 'node:stream';
import * as acp from '@agentclientprotocol/sdk';
import { outputTail } from '../processes/output-tail.js';
import type { Child } from '../processes/process-scope.js';

/** The turn that an agent is working on. */
export interface Listener {
  onUpdate(update: acp.SessionUpdate): void;
  /** Every notification, of the protocol or of the agent's own. */
  onNotification(method: string, params: unknown): void;
  onPermissionRequest(
    request: acp.RequestPermissionRequest,
    signal: AbortSignal,
  ): Promise<acp.RequestPermissionOutcome>;
  /** Settles when it can take more output. */
  hasRoom(): Promise<void>;
}

/** Not reading is what makes the agent wait while its output cannot be stored. */
async function* whileThereIsRoom(output: Readable, listener: Listener): AsyncGenerator<Uint8Array> {
  for await (const bytes of output) {
    await listener.hasRoom();
    yield bytes;
  }
}

/** ACP over a process's standard streams. */
export class AgentConnection {
  readonly agent: acp.ClientContext;
  readonly closed: Promise<void>;
  readonly stderr: () => string;
  private readonly connection: acp.ClientConnection;

  constructor({ process }: Child, listener: Listener) {
    this.stderr = outputTail(1000, process.stderr);
    const output = ReadableStream.from(whileThereIsRoom(process.stdout, listener));
    this.connection = acp
      .client({ name: 'reprise' })
      .onNotification('session/update', ({ params }) => {
        listener.onNotification('session/update', params);
        listener.onUpdate(params.update);
      })
      .onNotification('*', ({ method, params }) => listener.onNotification(method, params))
      .onRequest('session/request_permission', async ({ params, signal }) => ({
        outcome: await listener.onPermissionRequest(params, signal),
      }))
      .connect(acp.ndJsonStream(Writable.toWeb(process.stdin), output));
    this.agent = this.connection.agent;
    // A process that the agent left behind may hold the pipe open.
    this.closed = this.connection.closed.finally(() => process.stdout.destroy());
  }

  close(): void {
    this.connection.close();
  }
}
