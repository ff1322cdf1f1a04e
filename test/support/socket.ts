import { io, type Socket } from 'socket.io-client';
import { onTestFinished } from 'vitest';
import type { ClientMessages, Delta, ServerMessages, StoredEvent } from '#events';
import type { AnyReprise } from './any-reprise.js';

interface Handshake {
  token?: string;
  headers?: Record<string, string>;
  /** With `upgrade` it polls first, as a client does by default. */
  transport?: 'websocket' | 'polling' | 'upgrade';
}

/** A connected socket that keeps all it receives. It rejects with the server's refusal. */
export async function openSocket(
  reprise: Pick<AnyReprise, 'url' | 'token'>,
  { token = reprise.token, headers = {}, transport = 'websocket' }: Handshake = {},
) {
  const socket: Socket<ServerMessages, ClientMessages> = io(reprise.url, {
    auth: { token },
    extraHeaders: headers,
    transports: transport === 'upgrade' ? ['polling', 'websocket'] : [transport],
    reconnection: false,
    forceNew: true,
  });
  onTestFinished(() => void socket.close());
  const events: StoredEvent[] = [];
  const deltas: Delta[] = [];
  socket.on('events', (batch) => events.push(...batch)).on('delta', (delta) => deltas.push(delta));
  await new Promise<void>((resolve, reject) => socket.once('connect', resolve).once('connect_error', reject));
  return {
    socket,
    events,
    deltas,
    subscribe: (after: number, sessionIds: string[] = []) => socket.emit('subscribe', { after, sessionIds }),
  };
}
