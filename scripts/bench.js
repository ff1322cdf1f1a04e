import { importBuilt, prepare } from './prepare.js';

await prepare();
await importBuilt('bench/main.js');
