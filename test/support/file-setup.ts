import { afterAll } from 'vitest';
import { closeBrowser } from './browser.js';

// A worker loads each module once for all its test files. Only this one runs again for each.
afterAll(closeBrowser);
