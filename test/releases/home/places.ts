import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { BuiltCheckout } from '../built-checkout.js';

/** What differs between one installation and the next, each with the text that stands for it when frozen. */
function placesOf({ sandbox, checkout, url, port }: BuiltCheckout): [here: string, frozen: string][] {
  const { version } = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8'));
  return [
    [sandbox.root, '{{root}}'],
    // The demo agent names a loop's script after its folder.
    [encodeURIComponent(sandbox.root), '{{encoded-root}}'],
    [`${checkout}/dist`, '{{dist}}'],
    [url, '{{url}}'],
    [`"REPRISE_PORT":${port}`, '"REPRISE_PORT":"{{port}}"'],
    [`"version":"${version}"`, '"version":"{{version}}"'],
  ];
}

export const withoutPlaces = (reprise: BuiltCheckout, text: string): string =>
  placesOf(reprise).reduce((result, [here, frozen]) => result.replaceAll(here, frozen), text);

export const withPlaces = (reprise: BuiltCheckout, text: string): string =>
  placesOf(reprise).reduce((result, [here, frozen]) => result.replaceAll(frozen, () => here), text);
