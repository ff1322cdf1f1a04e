import type { IncomingHttpHeaders } from 'node:http';
import { Refused } from '#events';
import type { Installation } from '#platform';

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|\[::1\])$/;

/** Refuses a request made under a foreign name (DNS rebinding) or by a foreign page. */
export function refuseForeignHostOrOrigin(
  { host = '', origin }: IncomingHttpHeaders,
  { settings, config }: Installation,
): Refused | undefined {
  const own = new URL(settings.url);
  const allowed = config.allowedHosts.map((name) => name.toLowerCase());
  const addressed = host.toLowerCase();
  const name = addressed.replace(/:\d+$/, '');
  if (
    !LOOPBACK.test(name) &&
    name !== own.hostname &&
    name !== new URL(settings.internalUrl).hostname &&
    !allowed.includes(name) &&
    !allowed.includes(addressed)
  ) {
    return new Refused('host_not_allowed');
  }
  if (origin === undefined || origin === own.origin) return undefined;
  // Another port of this machine, such as an agent's dev server, is another site.
  const from = URL.canParse(origin) ? new URL(origin).host : '';
  return from === addressed || allowed.includes(from) ? undefined : new Refused('origin_not_allowed');
}
