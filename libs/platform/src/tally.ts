/** Reports the first of a kind at once, and after that how many came in each period, with the last of them. */
export class Tally<Sample> {
  private unreported: { count: number; last: Sample } | undefined;
  private period: NodeJS.Timeout | undefined;

  constructor(
    private readonly periodMs: number,
    private readonly report: (count: number, last: Sample) => void,
  ) {}

  add(sample: Sample): void {
    this.unreported = { count: (this.unreported?.count ?? 0) + 1, last: sample };
    if (!this.period) this.flush();
  }

  flush(): void {
    const { unreported } = this;
    this.unreported = undefined;
    clearTimeout(this.period);
    this.period = unreported && setTimeout(() => this.flush(), this.periodMs).unref();
    if (unreported) this.report(unreported.count, unreported.last);
  }
}
