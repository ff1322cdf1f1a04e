import type { INestApplicationContext } from '@nestjs/common';
import { IoAdapter } from '@nestjs/platform-socket.io';
import type { Server, ServerOptions } from 'socket.io';
import type { Installation } from '#platform';
import { refuseForeignHostOrOrigin } from './host-and-origin.js';

/** socket.io takes its requests before Fastify sees them, so it checks Host and Origin itself. */
export class GuardedSocketAdapter extends IoAdapter {
  constructor(
    app: INestApplicationContext,
    private readonly installation: Installation,
  ) {
    super(app);
  }

  override createIOServer(port: number, options: ServerOptions) {
    const allowRequest: ServerOptions['allowRequest'] = ({ headers }, answer) => {
      const refusal = refuseForeignHostOrOrigin(headers, this.installation);
      answer(refusal?.code, refusal === undefined);
    };
    return super.createIOServer(port, { ...options, serveClient: false, allowRequest });
  }

  /** socket.io waits for every HTTP connection to end, and an open dashboard keeps one busy for ever. */
  override async close(server: Server): Promise<void> {
    this.httpServer.closeAllConnections();
    await super.close(server);
  }
}
