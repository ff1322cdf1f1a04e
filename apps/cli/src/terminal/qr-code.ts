import { renderUnicodeCompact } from 'uqr';
import { ExplainedError } from '#platform';

const LOOPBACK = /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/;

/** The blocks draw the light squares, which a terminal with a light theme would turn dark. */
const whiteOnBlack = (line: string) => `\x1b[97;40m${line}\x1b[0m`;

export function qrCode(link: string, port: number, inColor: boolean): string {
  const { hostname, origin } = new URL(link);
  if (LOOPBACK.test(hostname))
    throw new ExplainedError(
      [
        `A phone cannot reach ${origin}, which is this machine’s own address. With Tailscale on both:`,
        `  tailscale serve --bg ${port}`,
        '  export REPRISE_URL=https://NAME.ts.net   # the address that it printed',
        '  reprise service install --restart        # or `reprise down`, then `reprise up`',
        'Any other TLS proxy works too: see docs/always-on.md.',
      ].join('\n'),
    );
  const code = renderUnicodeCompact(link, { border: 4 });
  return inColor ? code.split('\n').map(whiteOnBlack).join('\n') : code;
}
