/** Allows a burst at once, and after that so many each second. */
export class Allowance {
  private left: number;
  private at = performance.now();

  constructor(private readonly rate: { burst: number; perSecond: number }) {
    this.left = rate.burst;
  }

  take(): boolean {
    const now = performance.now();
    this.left = Math.min(this.rate.burst, this.left + ((now - this.at) / 1000) * this.rate.perSecond);
    this.at = now;
    if (this.left < 1) return false;
    this.left--;
    return true;
  }
}
