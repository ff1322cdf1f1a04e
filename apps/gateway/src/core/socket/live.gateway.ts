import type { OnModuleDestroy } from '@nestjs/common';
import {
  ConnectedSocket,
  MessageBody,
  SubscribeMessage,
  WebSocketGateway,
  type OnGatewayConnection,
  type OnGatewayDisconnect,
  type OnGatewayInit,
} from '@nestjs/websockets';
import type { Server } from 'socket.io';
import { Broker, EventFeed } from '#bus';
import { Database } from '#db';
import {
  delta,
  describeIssues,
  REFUSALS,
  Refused,
  subjects,
  subscription,
  type ClientMessages,
  type ServerMessages,
} from '#events';
import { Routine } from '#platform';
import { Connections } from '../access/connections.js';
import { Tokens } from '../access/tokens.js';
import { refusalFor } from '../../engine/problems.js';
import { SocketLimits } from './socket-limits.js';
import { Subscriber, type LiveSocket } from './subscriber.js';
import { tcpOf } from './tcp-of.js';

@WebSocketGateway()
export class LiveGateway implements OnGatewayInit, OnGatewayConnection, OnGatewayDisconnect, OnModuleDestroy {
  private readonly subscribers = new Map<LiveSocket, Subscriber | undefined>();
  private readonly limits = new SocketLimits();
  private readonly revocations = new Routine('Revocations', 2000, () => this.dropRevoked());

  constructor(
    private readonly database: Database,
    private readonly broker: Broker,
    private readonly feed: EventFeed,
    private readonly tokens: Tokens,
    private readonly connections: Connections,
  ) {}

  afterInit(server: Server<ClientMessages, ServerMessages, Record<string, never>, LiveSocket['data']>): void {
    server.use((socket, next) => {
      this.admit(socket).then(
        () => next(),
        (error: unknown) => next(new Error(refusalFor(error).code)),
      );
    });
    this.feed.listen((events) => this.subscribers.forEach((subscriber) => subscriber?.deliver(events)));
    this.broker.listen(subjects.deltas, (message) => {
      const live = delta.parse(message.json());
      const audience = [...this.subscribers].flatMap(([{ id }, subscriber]) =>
        subscriber?.wants(live) ? id : [],
      );
      // A broadcast is encoded once. With no name it would go to everyone.
      if (audience.length > 0) server.to(audience).emit('delta', live);
    });
    this.revocations.start();
  }

  onModuleDestroy(): Promise<void> {
    return this.revocations.stop();
  }

  handleConnection(socket: LiveSocket): void {
    this.subscribers.set(socket, undefined);
    this.limits.watch(socket, () => this.subscribers.get(socket)?.reset());
    const rank = () => this.connections.usedBy(tcpOf(socket), socket.data.caller.actor);
    rank();
    socket.conn.once('upgrade', rank);
    // Each packet of a flush would be a system call of its own.
    const tcp = socket.request.socket;
    socket.conn.on('flush', () => tcp.cork()).on('drain', () => tcp.uncork());
  }

  handleDisconnect(socket: LiveSocket): void {
    this.subscribers.get(socket)?.end();
    this.subscribers.delete(socket);
  }

  @SubscribeMessage('subscribe')
  subscribe(@ConnectedSocket() socket: LiveSocket, @MessageBody() body: unknown): void {
    const wanted = subscription.safeParse(body);
    if (!wanted.success) {
      socket.emit('refused', { code: 'invalid_request', detail: describeIssues(wanted.error.issues) });
    } else if (!this.limits.maySubscribe(socket.data.caller)) {
      socket.emit('refused', { code: 'too_many_requests', detail: REFUSALS.too_many_requests[1] });
    } else if (socket.connected) {
      this.subscribers.get(socket)?.end();
      this.subscribers.set(socket, new Subscriber(socket, this.database, wanted.data));
    }
  }

  private async admit(socket: LiveSocket): Promise<void> {
    socket.data.caller = await this.tokens.identify(socket.handshake.auth.token, socket.request.socket);
    if (!this.limits.hasRoomFor(socket.data.caller)) throw new Refused('too_many_requests');
  }

  /** A token may be revoked through any gateway, so each checks its own sockets. */
  private async dropRevoked(): Promise<void> {
    const revocable = [...this.subscribers.keys()].flatMap((socket) => {
      const { keyHash } = socket.data.caller;
      return keyHash === undefined ? [] : { socket, keyHash };
    });
    if (revocable.length === 0) return;
    const valid = await this.tokens.stillValid(revocable.map(({ keyHash }) => keyHash));
    for (const { socket, keyHash } of revocable) if (!valid.includes(keyHash)) socket.disconnect(true);
  }
}
