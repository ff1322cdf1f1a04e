import { createHash } from 'node:crypto';

/** Seeded choices. Each name has a sequence of its own, so one lane's pace does not change another's choices. */
export class Dice {
  private throws = 0;

  constructor(private readonly name: string) {}

  fork(name: string | number): Dice {
    return new Dice(`${this.name}/${name}`);
  }

  below(limit: number): number {
    return createHash('sha256').update(`${this.name}#${this.throws++}`).digest().readUInt32BE() % limit;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  shuffle<Item>(items: readonly Item[]): Item[] {
    return items
      .map((item) => ({ item, key: this.below(2 ** 30) }))
      .sort((a, b) => a.key - b.key)
      .map(({ item }) => item);
  }

  /** Without end. Each item comes once before any comes again, so even a short run has them all. */
  *deal<Item>(items: readonly Item[]): Generator<Item, never> {
    for (;;) yield* this.shuffle(items);
  }
}
