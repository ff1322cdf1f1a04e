import { createRequire } from 'node:module';
import { z } from 'zod';

export const VERSION = z
  .object({ version: z.string() })
  .parse(createRequire(import.meta.url)('reprise/package.json')).version;
