import { expect, it } from 'vitest';
import { qrCode } from './qr-code.js';

it('draws a code that fits a terminal, in colours of its own', () => {
  const link = `https://my-laptop.tail1234.ts.net/#signin=${'a'.repeat(43)}`;
  const lines = qrCode(link, 7420, false).split('\n');
  expect(lines.length).toBeLessThanOrEqual(24);
  for (const line of lines) expect(line).toMatch(/^[█▀▄ ]{29,80}$/);
  expect(qrCode(link, 7420, true)).toContain(`\x1b[97;40m${lines[3]}\x1b[0m`);
});

it.each(['127.0.0.1', 'localhost', '[::1]'])('says how a phone could reach %s', (host) => {
  expect(() => qrCode(`http://${host}:7500/#signin=a`, 7500, false)).toThrow(
    /tailscale serve --bg 7500[^]*REPRISE_URL/,
  );
});
