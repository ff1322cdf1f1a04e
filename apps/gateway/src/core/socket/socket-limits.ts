import { LIMITS, OWNER, Refused } from '#events';
import { Allowance } from '#platform';
import type { Caller } from '../access/tokens.js';
import type { LiveSocket } from './subscriber.js';

/** Adding up every socket's load for each packet would cost more than sending it. */
const WEIGH_EVERY_CHARACTERS = 2 ** 20;

interface Load {
  socket: LiveSocket;
  token: string;
  unsent: number;
}

const tokenOf = ({ keyHash }: Caller) => keyHash ?? OWNER;

/** Closes the fullest of these sockets until the rest are within the limit, and answers with the rest. */
function shed(fullestFirst: Load[], limit: number): Load[] {
  let total = fullestFirst.reduce((sum, { unsent }) => sum + unsent, 0);
  return fullestFirst.filter(({ socket, unsent }) => {
    if (total <= limit) return true;
    total -= unsent;
    // A polite close would wait, with all that it holds, for a client that does not read.
    socket.conn.close(true);
    socket.request.socket.destroy();
    return false;
  });
}

/** What the sockets of one token, and all together, may take of the gateway. */
export class SocketLimits {
  /** The characters that each has not yet handed to its connection. */
  private readonly waiting = new Map<LiveSocket, number>();
  private readonly subscriptions = new Map<string, Allowance>();
  private unweighed = 0;

  /** The owner is never locked out. `onFull` is called when this socket alone holds too much. */
  admit(socket: LiveSocket, onFull: () => void): void {
    const { caller } = socket.data;
    if (caller.actor !== OWNER && !this.hasRoomFor(caller)) throw new Refused('too_many_requests');
    if (socket.conn.readyState !== 'open') return;
    this.waiting.set(socket, 0);
    socket.conn.on('drain', () => this.waiting.has(socket) && this.waiting.set(socket, 0));
    socket.conn.once('close', () => this.waiting.delete(socket));
    socket.conn.on('packetCreate', ({ data = '' }: { data?: string }) => {
      const before = this.waiting.get(socket);
      if (before === undefined) return;
      this.waiting.set(socket, before + data.length);
      if (before + data.length > LIMITS.unsent.socket) queueMicrotask(onFull);
      this.unweighed += data.length;
      if (this.unweighed > WEIGH_EVERY_CHARACTERS) this.weigh();
    });
  }

  maySubscribe(caller: Caller): boolean {
    if (caller.actor === OWNER) return true;
    const allowance = this.subscriptions.get(tokenOf(caller)) ?? new Allowance(LIMITS.subscriptions);
    this.subscriptions.set(tokenOf(caller), allowance);
    return allowance.take();
  }

  private hasRoomFor(caller: Caller): boolean {
    const own = [...this.waiting.keys()].filter(({ data }) => tokenOf(data.caller) === tokenOf(caller));
    return own.length < LIMITS.sockets.token && this.waiting.size < LIMITS.sockets.total;
  }

  private weigh(): void {
    this.unweighed = 0;
    const loads = [...this.waiting]
      .map(([socket, waiting]) => ({
        socket,
        token: tokenOf(socket.data.caller),
        unsent: waiting + socket.request.socket.writableLength,
      }))
      .filter(({ unsent }) => unsent > 0)
      .sort((a, b) => b.unsent - a.unsent);
    const tokens = new Set(loads.map(({ token }) => token));
    const loadsOf = (token: string) => loads.filter((load) => load.token === token);
    const kept = new Set([...tokens].flatMap((token) => shed(loadsOf(token), LIMITS.unsent.token)));
    shed(
      loads.filter((load) => kept.has(load)),
      LIMITS.unsent.total,
    );
  }
}
