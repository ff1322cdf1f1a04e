// Loaded into Reprise by NODE_OPTIONS. Its clock runs ahead of the real one by the milliseconds in a file.
import { readFileSync } from 'node:fs';
import { shiftedDate } from './shifted-date.js';

globalThis.Date = shiftedDate(() => Number(readFileSync(process.env.CLOCK_SHIFT_FILE, 'utf8')));
