import type { Delta } from '#events';
import { REREAD_MS } from '../../engine/api/query-client';
import { isUnanswered } from '../../engine/api/request';
import { coalesce } from '../../engine/api/coalesce';
import { asError } from '../../engine/api/as-error';
import { connection } from '../live/connection';
import { overlay, withDelta, withoutStored, type ShownEntry } from './live-text';
import { rowsOf } from './rows';
import { firstRange, withChanges, withNewer, withOlder, type StoredEntries } from './stored-entries';

const READ_GAP_MS = 100;
const PAINT_GAP_MS = 40;

interface Snapshot {
  /** Null until the first page is here. */
  entries: ShownEntry[] | null;
  hasOlder: boolean;
  hasNewer: boolean;
  error: Error | null;
}

/** One view's copy of a transcript, kept current while it is subscribed to. */
export class TranscriptFeed {
  snapshot: Snapshot = { entries: null, hasOlder: false, hasNewer: false, error: null };
  private stored: StoredEntries | null = null;
  private live: Delta[] = [];
  /** Live text of a turn that is over. What the next read lacks of it died with its worker. */
  private ended = new Set<Delta>();
  private readonly wanted = new Set<typeof withOlder>();
  private error: Error | null = null;
  private onChange: (() => void) | null = null;

  constructor(
    private readonly sessionId: string,
    /** The position to start at, in place of the end. */
    private readonly around?: number,
  ) {}

  readonly subscribe = (onChange: () => void): (() => void) => {
    this.onChange = onChange;
    const unwatch = connection.watch({
      sessionId: this.sessionId,
      onEvent: ({ type }) => (type === 'TurnEnded' ? this.settle() : void this.sync()),
      onGap: () => this.settle(),
      onDelta: (delta) => {
        // Live text belongs at the end, which is not loaded.
        if (this.stored?.last !== undefined) return;
        this.live = withDelta(this.live, delta);
        void this.publish();
      },
    });
    void this.sync();
    return () => {
      this.onChange = null;
      unwatch();
    };
  };

  readonly loadOlder = (): void => this.extend(withOlder);
  readonly loadNewer = (): void => this.extend(withNewer);

  /** All reads take turns here, so a further page and a change to it cannot cross. */
  readonly sync = coalesce(async () => {
    if (!this.onChange) return;
    const { ended } = this;
    try {
      this.stored = await (this.stored
        ? withChanges(this.sessionId, this.stored)
        : firstRange(this.sessionId, this.around));
      this.live = withoutStored(this.live, this.stored.items).filter((run) => !ended.has(run));
      for (const withPage of this.wanted) {
        this.stored = await withPage(this.sessionId, this.stored);
        this.wanted.delete(withPage);
      }
      this.error = null;
    } catch (error) {
      this.error = asError(error);
      if (isUnanswered(error)) setTimeout(() => void this.sync(), REREAD_MS);
    }
    void this.publish();
  }, READ_GAP_MS);

  private extend(withPage: typeof withOlder): void {
    this.wanted.add(withPage);
    void this.sync();
  }

  private settle(): void {
    this.ended = new Set(this.live);
    void this.sync();
  }

  private readonly publish = coalesce(() => {
    const { stored, live, error } = this;
    const hasNewer = stored?.last !== undefined;
    this.snapshot = {
      entries: stored && overlay(stored.items, hasNewer ? [] : live).flatMap(rowsOf),
      hasOlder: stored?.next !== undefined,
      hasNewer,
      error,
    };
    this.onChange?.();
  }, PAINT_GAP_MS);
}
