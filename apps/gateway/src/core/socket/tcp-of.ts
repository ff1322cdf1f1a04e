import { Socket } from 'node:net';
import { z } from 'zod';
import type { LiveSocket } from './subscriber.js';

const overWebSocket = z.object({ socket: z.object({ _socket: z.instanceof(Socket) }) });

/** A client that began by polling has since moved to another connection, which engine.io does not offer. */
export const tcpOf = ({ conn, request }: LiveSocket): Socket =>
  overWebSocket.safeParse(conn.transport).data?.socket._socket ?? request.socket;
