// npm's `prepare` script, which runs for `npm install`, `npm pack` and an install from a git URL.
import { prepare } from './prepare.js';

await prepare();
