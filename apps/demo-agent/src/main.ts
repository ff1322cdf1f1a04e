import { existsSync } from 'node:fs';
import { Readable, Writable } from 'node:stream';
import { ndJsonStream } from '@agentclientprotocol/sdk/unstable';
import { demoAgent } from './agent.js';
import { journal } from './process/journal.js';
import { exitWithInput, ignore } from './process/shutdown.js';
import { readStartup } from './process/startup.js';

const startup = readStartup();
ignore(startup.ignore);
exitWithInput();
journal({ event: 'start' });

if (startup.exitUnless && !existsSync(startup.exitUnless)) {
  console.error(`The demo agent is scripted not to start without ${startup.exitUnless}.`);
  process.exit(1);
}

demoAgent(startup).connect(ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)));
