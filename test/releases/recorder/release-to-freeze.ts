import { realpathSync } from 'node:fs';
import { FrozenRelease } from '../frozen-release.js';

const { RELEASE, RELEASE_CHECKOUT } = process.env;
if (!RELEASE || !RELEASE_CHECKOUT)
  throw new Error(
    'Set RELEASE to the number of the release, and RELEASE_CHECKOUT to a built checkout of it.',
  );

export const release = new FrozenRelease(RELEASE);
export const checkout = realpathSync(RELEASE_CHECKOUT);
