// Loaded into Reprise by NODE_OPTIONS. Its clock runs ahead of the real one by the milliseconds in a file.
import { readFileSync } from 'node:fs';

const RealDate = Date;
const now = () => RealDate.now() + Number(readFileSync(process.env.CLOCK_SHIFT_FILE, 'utf8'));

globalThis.Date = new Proxy(RealDate, {
  construct: (_, given, target) => Reflect.construct(RealDate, given.length > 0 ? given : [now()], target),
  get: (_, name) => (name === 'now' ? now : RealDate[name]),
});
