// Loaded into a gateway by NODE_OPTIONS. Its clock stands still, so that an answer which tells the time is exact.
const stoppedAt = Date.parse(process.env.STOPPED_AT);

globalThis.Date = class extends Date {
  static now = () => stoppedAt;

  constructor(...given) {
    super(...(given.length > 0 ? given : [stoppedAt]));
  }
};
