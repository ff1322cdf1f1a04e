import { LIMITS, OWNER } from '#events';
import { Allowance } from '#platform';
import type { Caller } from '../access/tokens.js';
import type { LiveSocket } from './subscriber.js';
import { tcpOf } from './tcp-of.js';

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
    tcpOf(socket).destroy();
    socket.conn.close(true);
    return false;
  });
}

/** What the sockets of one token, and all together, may take of the gateway. */
export class SocketLimits {
  /** The characters that each has not yet handed to its connection. */
  private readonly waiting = new Map<LiveSocket, number>();
  private readonly subscriptions = new Map<string, Allowance>();
  private unweighed = 0;

  /** The owner is never locked out. */
  hasRoomFor(caller: Caller): boolean {
    if (caller.actor === OWNER) return true;
    const own = [...this.waiting.keys()].filter(({ data }) => tokenOf(data.caller) === tokenOf(caller));
    return own.length < LIMITS.sockets.token && this.waiting.size < LIMITS.sockets.total;
  }

  /** `onFull` is called when this socket alone holds too much. */
  watch(socket: LiveSocket, onFull: () => void): void {
    const onDrain = () => this.waiting.set(socket, 0);
    const onPacket = ({ data = '' }: { data?: string }) => {
      const waiting = (this.waiting.get(socket) ?? 0) + data.length;
      this.waiting.set(socket, waiting);
      if (waiting > LIMITS.unsent.socket) queueMicrotask(onFull);
      this.unweighed += data.length;
      if (this.unweighed > WEIGH_EVERY_CHARACTERS) this.weigh();
    };
    onDrain();
    socket.conn.on('drain', onDrain).on('packetCreate', onPacket);
    socket.once('disconnect', () => {
      socket.conn.off('drain', onDrain).off('packetCreate', onPacket);
      this.waiting.delete(socket);
    });
  }

  maySubscribe(caller: Caller): boolean {
    if (caller.actor === OWNER) return true;
    const allowance = this.subscriptions.get(tokenOf(caller)) ?? new Allowance(LIMITS.subscriptions);
    this.subscriptions.set(tokenOf(caller), allowance);
    return allowance.take();
  }

  private weigh(): void {
    this.unweighed = 0;
    const loads = [...this.waiting]
      .map(([socket, waiting]) => ({
        socket,
        token: tokenOf(socket.data.caller),
        unsent: waiting + tcpOf(socket).writableLength,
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
