/** A `Date` that runs ahead of the real one by as many milliseconds as `shift` returns. */
export function shiftedDate(shift) {
  const RealDate = Date;
  const now = () => RealDate.now() + shift();
  return new Proxy(RealDate, {
    construct: (_, given, target) => Reflect.construct(RealDate, given.length > 0 ? given : [now()], target),
    get: (_, name) => (name === 'now' ? now : RealDate[name]),
  });
}
