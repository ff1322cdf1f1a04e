import type { Server } from 'node:http';
import type { Socket } from 'node:net';
import { Injectable, Logger } from '@nestjs/common';
import { z } from 'zod';
import { LIMITS, OWNER } from '#events';
import { Tally } from '#platform';

const LOG_EVERY_MS = 60_000;
/** Of the process's file descriptors. Agents, git and the servers need the rest. */
const SHARE = 1 / 3;
/** Every connection begins with no token, the owner's next one too. */
const KEPT_FOR_STRANGERS = 1 / 10;

const limitsReport = z.object({ userLimits: z.object({ open_files: z.object({ soft: z.number() }) }) });

function mostConnections(): number {
  // Or else the report looks up the name of each connected address.
  Object.assign(process.report, { excludeNetwork: true });
  const files = limitsReport.safeParse(process.report.getReport()).data?.userLimits.open_files.soft;
  return Math.min(LIMITS.connections, Math.floor((files ?? Infinity) * SHARE));
}

/** Keeps the number of connections below what would starve the process, by closing the least deserving. */
@Injectable()
export class Connections {
  private readonly limit = mostConnections();
  /** In the order in which they are closed, and each with its longest unused connection first. */
  private readonly ranks = {
    stranger: new Set<Socket>(),
    token: new Set<Socket>(),
    owner: new Set<Socket>(),
  };
  private readonly closed = new Tally<void>(LOG_EVERY_MS, (count) =>
    new Logger('Gateway').warn(`At the limit of ${this.limit} connections. Closed to make room: ${count}.`),
  );

  watch(server: Server): void {
    server.on('connection', (socket) => {
      this.makeRoom();
      this.ranks.stranger.add(socket.once('close', () => this.forget(socket)));
    });
  }

  usedBy(socket: Socket, actor: string): void {
    if (this.forget(socket)) this.ranks[actor === OWNER ? 'owner' : 'token'].add(socket);
  }

  private forget(socket: Socket): boolean {
    return Object.values(this.ranks).some((sockets) => sockets.delete(socket));
  }

  private makeRoom(): void {
    const { stranger, token, owner } = this.ranks;
    if (stranger.size + token.size + owner.size < this.limit) return;
    const [oldest] =
      stranger.size > this.limit * KEPT_FOR_STRANGERS ? stranger : token.size > 0 ? token : owner;
    if (!oldest) return;
    this.forget(oldest.destroy());
    this.closed.add();
  }
}
