import type { Delta } from '#events';
import { REREAD_MS } from '../api/query-client';
import { isUnanswered } from '../api/request';
import { coalesce } from '../live/coalesce';
import { connection } from '../live/connection';
import { overlay, withDelta, withoutStored, type ShownEntry } from './live-text';
import { rowsOf } from './rows';
import { withChanges, withOlder, type StoredEntries } from './stored-entries';

const READ_GAP_MS = 100;
const PAINT_GAP_MS = 40;

interface Snapshot {
  /** Null until the first page is here. */
  entries: ShownEntry[] | null;
  hasOlder: boolean;
  error: Error | null;
}

/** One view's copy of a transcript, kept current while it is subscribed to. */
export class TranscriptFeed {
  snapshot: Snapshot = { entries: null, hasOlder: false, error: null };
  private stored: StoredEntries | null = null;
  private live: Delta[] = [];
  /** Live text of a turn that is over. What the next read lacks of it died with its worker. */
  private ended = new Set<Delta>();
  private wantsOlder = false;
  private error: Error | null = null;
  private onChange: (() => void) | null = null;

  constructor(private readonly sessionId: string) {}

  readonly subscribe = (onChange: () => void): (() => void) => {
    this.onChange = onChange;
    const unwatch = connection.watch({
      sessionId: this.sessionId,
      onEvent: ({ type }) => (type === 'TurnEnded' ? this.settle() : void this.sync()),
      onGap: () => this.settle(),
      onDelta: (delta) => {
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

  readonly loadOlder = (): void => {
    this.wantsOlder = true;
    void this.sync();
  };

  /** All reads take turns here, so an older page and a change to it cannot cross. */
  readonly sync = coalesce(async () => {
    if (!this.onChange) return;
    const { ended } = this;
    try {
      this.stored = await withChanges(this.sessionId, this.stored);
      this.live = withoutStored(this.live, this.stored.items).filter((run) => !ended.has(run));
      if (this.wantsOlder) {
        this.stored = await withOlder(this.sessionId, this.stored);
        this.wantsOlder = false;
      }
      this.error = null;
    } catch (error) {
      this.error = error as Error;
      if (isUnanswered(error)) setTimeout(() => void this.sync(), REREAD_MS);
    }
    void this.publish();
  }, READ_GAP_MS);

  private settle(): void {
    this.ended = new Set(this.live);
    void this.sync();
  }

  private readonly publish = coalesce(() => {
    const { stored, live, error } = this;
    this.snapshot = {
      entries: stored && overlay(stored.items, live).flatMap(rowsOf),
      hasOlder: stored?.next !== undefined,
      error,
    };
    this.onChange?.();
  }, PAINT_GAP_MS);
}
