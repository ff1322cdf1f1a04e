import { io, type Socket } from 'socket.io-client';
import type { ClientMessages, Delta, ServerMessages, StoredEvent } from '#events';
import { currentToken, forgetToken } from '../../engine/api/token';
import { read } from '../../engine/api/request';
import { refreshAll } from '../../engine/api/refresh';

const RETRY_MS = 1000;

export type ConnectionStatus = 'connecting' | 'live' | 'offline';

interface SessionWatcher {
  sessionId: string;
  onEvent(event: StoredEvent): void;
  onDelta(delta: Delta): void;
  /** Events may have been missed. */
  onGap(): void;
}

/** The tab's one socket. It follows the log from the last position seen, across any loss of connection. */
class Connection {
  status: ConnectionStatus = 'connecting';
  private position = 0;
  private onEvent: ((event: StoredEvent) => void) | undefined;
  private retry: ReturnType<typeof setTimeout> | undefined;
  private readonly watchers = new Set<SessionWatcher>();
  private readonly statusListeners = new Set<() => void>();
  private readonly socket: Socket<ServerMessages, ClientMessages> = io({
    autoConnect: false,
    // Long polling would need sticky sessions in front of several gateways.
    transports: ['websocket'],
    reconnectionDelay: RETRY_MS / 2,
    reconnectionDelayMax: RETRY_MS * 3,
    auth: (give) => give({ token: currentToken() }),
  });

  constructor() {
    this.socket
      .on('connect', () => {
        this.subscribe();
        if (this.status === 'offline') this.catchUp();
        this.setStatus('live');
      })
      .on('disconnect', (reason) => {
        if (reason !== 'io client disconnect') this.lose();
      })
      .on('connect_error', ({ message }) => (message === 'unauthorized' ? forgetToken() : this.lose()))
      .on('events', (events) => events.forEach((event) => this.receive(event)))
      .on('delta', (delta) => this.watchersOf(delta.sessionId).forEach((watcher) => watcher.onDelta(delta)))
      .on('reset', () => void this.startAfresh())
      .on('refused', () => this.lose());
  }

  /** Follows the log from `position`, which must not be later than anything on screen. */
  open(position: number, onEvent: (event: StoredEvent) => void): () => void {
    this.position = position;
    this.onEvent = onEvent;
    this.socket.connect();
    return () => {
      clearTimeout(this.retry);
      this.socket.disconnect();
      this.setStatus('connecting');
    };
  }

  /** A session stays in the subscription for as long as it has a watcher. */
  watch(watcher: SessionWatcher): () => void {
    this.watchers.add(watcher);
    if (this.watchersOf(watcher.sessionId).length === 1) this.subscribe();
    return () => {
      this.watchers.delete(watcher);
      if (this.watchersOf(watcher.sessionId).length === 0) this.subscribe();
    };
  }

  readonly onStatus = (listener: () => void): (() => void) => {
    this.statusListeners.add(listener);
    return () => this.statusListeners.delete(listener);
  };

  private subscribe(): void {
    const sessionIds = [...new Set([...this.watchers].map(({ sessionId }) => sessionId))];
    if (this.socket.connected) this.socket.emit('subscribe', { after: this.position, sessionIds });
  }

  private receive(event: StoredEvent): void {
    // A new subscription may repeat positions, now with a new session's events among them: none is skipped.
    this.position = Math.max(this.position, event.position);
    this.onEvent?.(event);
    if ('sessionId' in event.data) this.watchersOf(event.data.sessionId).forEach((one) => one.onEvent(event));
  }

  private async startAfresh(): Promise<void> {
    try {
      this.position = (await read('GET /overview')).position;
      this.subscribe();
      this.catchUp();
    } catch {
      this.lose();
    }
  }

  private catchUp(): void {
    void refreshAll();
    this.watchers.forEach((watcher) => watcher.onGap());
  }

  /** socket.io fixes a broken connection by itself, but not one that the server refused or closed. */
  private lose(): void {
    this.setStatus('offline');
    clearTimeout(this.retry);
    if (this.socket.active && !this.socket.connected) return;
    this.retry = setTimeout(() => this.socket.disconnect().connect(), RETRY_MS);
  }

  private watchersOf(sessionId: string): SessionWatcher[] {
    return [...this.watchers].filter((watcher) => watcher.sessionId === sessionId);
  }

  private setStatus(status: ConnectionStatus): void {
    this.status = status;
    this.statusListeners.forEach((listener) => listener());
  }
}

export const connection = new Connection();
