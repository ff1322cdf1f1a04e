import { randomUUID } from 'node:crypto';
import type * as acp from '@agentclientprotocol/sdk';
import type { Delta, Outcome, StreamedRole } from '#events';
import { AgentImages, type Image } from './agent-images.js';
import { appendPiece, TextStream, type TextPiece } from './text-stream.js';
import { storedForm, ToolCalls } from './tool-calls.js';

const STORE_EVERY_MS = 1000;
const MAX_UNSTORED_CHARACTERS = 4_000_000;

interface Outlets {
  store(outcomes: Outcome[]): Promise<unknown>;
  storeImage(image: Image): Promise<unknown>;
  stream(delta: Delta): void;
}

/** Streams a turn's output live, and stores it joined: when a message ends, and once a second. */
export class Recorder {
  hasOutput = false;
  private readonly tools = new ToolCalls();
  private readonly images = new AgentImages();
  /** An event waits for the images before it, so that none is named before it can be read. */
  private imagesStored: Promise<unknown> = Promise.resolve();
  private message: { stream: TextStream; agentId: string | undefined } | undefined;
  private unstreamed: TextPiece[] = [];
  private unstoredText: TextPiece[] = [];
  private readonly unstoredTools = new Map<string, acp.ToolCallUpdate>();
  private readonly deniedTools = new Set<string>();
  private timer: NodeJS.Timeout | undefined;
  private inFlight: { characters: number; done: Promise<unknown> } = {
    characters: 0,
    done: Promise.resolve(),
  };
  private failure: { error: unknown } | undefined;

  constructor(
    private readonly turn: { workspaceId: string; sessionId: string; turnId: string },
    private readonly outlets: Outlets,
  ) {}

  text(role: StreamedRole, chunk: string, agentId?: string): void {
    if (role === 'agent' && /\S/.test(chunk)) this.hasOutput = true;
    if (this.message && (this.message.stream.role !== role || this.message.agentId !== agentId))
      this.flush({ endMessage: true });
    this.message ??= { stream: new TextStream(role, (piece) => this.take(piece)), agentId };
    this.message.stream.write(chunk);
  }

  image(content: acp.ImageContent, source: string): void {
    const image = this.images.take(content, source);
    if (image === undefined) return;
    this.hasOutput = true;
    this.flush({ endMessage: true });
    const of = { ...this.turn, messageId: randomUUID() };
    if (typeof image === 'string') return this.store([{ type: 'NoticeGiven', data: { ...of, text: image } }]);
    this.imagesStored = this.imagesStored.then(() => this.outlets.storeImage(image));
    this.store([{ type: 'ImageShown', data: { ...of, imageId: image.id } }], content.data.length);
  }

  knowsTool(toolCallId: string): boolean {
    return this.tools.has(toolCallId);
  }

  /** Returns the call as far as it is known. */
  tool(piece: acp.ToolCallUpdate): acp.ToolCallUpdate {
    this.hasOutput = true;
    const isNew = !this.tools.has(piece.toolCallId);
    const { messageId, call } = this.tools.merge(piece);
    this.unstoredTools.set(messageId, call);
    if (isNew || piece.status === 'completed' || piece.status === 'failed') this.flush({ endMessage: isNew });
    else this.flushSoon();
    for (const part of piece.content ?? [])
      if (part.type === 'content' && part.content.type === 'image') this.image(part.content, messageId);
    return call;
  }

  noteDenied(toolCallId: string): void {
    this.deniedTools.add(toolCallId);
    this.tool({ toolCallId });
  }

  async hasRoom(): Promise<void> {
    while (this.inFlight.characters > MAX_UNSTORED_CHARACTERS) await this.inFlight.done;
  }

  /** Settles when all is stored. */
  async finish(): Promise<void> {
    this.flush({ endMessage: true });
    await this.inFlight.done;
    if (this.failure) throw this.failure.error;
  }

  private take(piece: TextPiece): void {
    if (this.unstreamed.length === 0) setImmediate(() => this.streamOut());
    appendPiece(this.unstreamed, piece);
    appendPiece(this.unstoredText, piece);
    if (this.unstoredText.length > 1) this.flush({ endMessage: false });
    else this.flushSoon();
  }

  private streamOut(): void {
    const { workspaceId, sessionId } = this.turn;
    for (const piece of this.unstreamed.splice(0)) this.outlets.stream({ workspaceId, sessionId, ...piece });
  }

  private flushSoon(): void {
    this.timer ??= setTimeout(() => this.flush({ endMessage: false }), STORE_EVERY_MS);
  }

  private flush({ endMessage }: { endMessage: boolean }): void {
    if (endMessage) {
      this.message?.stream.end();
      this.message = undefined;
    }
    clearTimeout(this.timer);
    this.timer = undefined;
    this.streamOut();
    const outcomes: Outcome[] = [
      ...this.unstoredText
        .splice(0)
        .map((piece): Outcome => ({ type: 'TextStreamed', data: { ...this.turn, ...piece } })),
      ...[...this.unstoredTools].map(([messageId, call]): Outcome => ({
        type: 'ToolCallReported',
        data: {
          ...this.turn,
          messageId,
          tool: { ...storedForm(call), ...(this.deniedTools.has(call.toolCallId) && { denied: true }) },
        },
      })),
    ];
    this.unstoredTools.clear();
    if (outcomes.length > 0) this.store(outcomes);
  }

  store(outcomes: Outcome[], imageCharacters = 0): void {
    const characters = JSON.stringify(outcomes).length + imageCharacters;
    this.inFlight.characters += characters;
    // The ledger answers in order, so the last write stands for all before it.
    this.inFlight.done = this.imagesStored
      .then(() => this.outlets.store(outcomes))
      .catch((error: unknown) => void (this.failure ??= { error }))
      .finally(() => (this.inFlight.characters -= characters));
  }
}
