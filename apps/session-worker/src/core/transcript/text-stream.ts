import { randomUUID } from 'node:crypto';
import { characterBoundary, LIMITS, storable, type StreamedRole } from '#events';

/** Small enough for one event or NATS message, however JSON escapes it. */
const MAX_PIECE = 32_000;

export interface TextPiece {
  messageId: string;
  role: StreamedRole;
  offset: number;
  text: string;
  overflow: boolean;
}

/** Turns the chunks of one message into storable pieces with offsets. */
export class TextStream {
  private messageId = randomUUID();
  private offset = 0;
  private overflow = false;
  /** The first half of a surrogate pair, whose second may start the next chunk. */
  private carried = '';

  constructor(
    readonly role: StreamedRole,
    private readonly emit: (piece: TextPiece) => void,
  ) {}

  write(chunk: string): void {
    const text = this.carried + chunk;
    const whole = characterBoundary(text, text.length);
    this.carried = text.slice(whole);
    this.split(storable(text.slice(0, whole)));
  }

  end(): void {
    this.split(storable(this.carried));
    this.carried = '';
  }

  private split(text: string): void {
    for (let start = 0; start < text.length;) {
      const end = characterBoundary(
        text,
        Math.min(text.length, start + Math.min(MAX_PIECE, LIMITS.text - this.offset)),
      );
      if (end === start) {
        // The entry is full, and the message goes on in a new one.
        this.messageId = randomUUID();
        this.offset = 0;
        this.overflow = true;
        continue;
      }
      this.emit({
        messageId: this.messageId,
        role: this.role,
        offset: this.offset,
        overflow: this.overflow,
        text: text.slice(start, end),
      });
      this.offset += end - start;
      start = end;
    }
  }
}

/** Adds a piece to a list, joined to the last where it follows on from it. */
export function appendPiece(pieces: TextPiece[], piece: TextPiece): void {
  const last = pieces.at(-1);
  if (last?.messageId === piece.messageId && last.text.length + piece.text.length <= MAX_PIECE)
    last.text += piece.text;
  else pieces.push({ ...piece });
}
