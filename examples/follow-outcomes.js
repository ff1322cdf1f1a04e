// Prints chosen outcomes as JSON lines, in order. It keeps its position in a file, and so misses
// nothing when it or Reprise restarts.
//
//   npm install socket.io-client
//   REPRISE_URL=http://HOST:7420 REPRISE_TOKEN=VIEWER_TOKEN node follow-outcomes.js CURSOR_FILE
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { io } from 'socket.io-client';

const WANTED = new Set(['TaskCompleted', 'PlanStageStarted', 'LoopBlocked', 'LoopCompleted']);

const { REPRISE_URL: url, REPRISE_TOKEN: token } = process.env;
const [cursorFile] = process.argv.slice(2);
if (!url || !token || !cursorFile) {
  console.error('Usage: REPRISE_URL=… REPRISE_TOKEN=… node follow-outcomes.js CURSOR_FILE');
  process.exit(2);
}

let cursor = existsSync(cursorFile) ? Number(readFileSync(cursorFile, 'utf8')) : 0;
if (!Number.isInteger(cursor)) fail(`${cursorFile} does not hold a position.`);

function fail(reason) {
  console.error(reason);
  process.exit(1);
}

function advanceTo(position) {
  cursor = Math.max(cursor, position);
  // A rename is atomic, so a crash never leaves half a number.
  writeFileSync(`${cursorFile}.new`, String(cursor));
  renameSync(`${cursorFile}.new`, cursorFile);
}

function handle(events) {
  for (const event of events) {
    if (event.position > cursor && WANTED.has(event.type)) console.log(JSON.stringify(event));
  }
  // The cursor moves last: a crash before this line repeats these events, and loses none.
  advanceTo(events.at(-1)?.position ?? cursor);
}

/** The socket goes back 10,000 events at most. HTTP has the whole log. */
async function catchUp() {
  const response = await fetch(new URL(`/api/events?after=${cursor}&limit=1000`, url), {
    headers: { authorization: `Bearer ${token}` },
  });
  const page = await response.json();
  if (!response.ok) throw new Error(page.detail);
  if (page.position < cursor) fail(`The log ends at ${page.position}, before the cursor at ${cursor}.`);
  handle(page.items);
  if (page.next === undefined) advanceTo(page.position);
  else await catchUp();
}

const socket = io(url, { auth: { token } });
const subscribe = () => socket.emit('subscribe', { after: cursor, sessionIds: [] });

socket.on('connect', subscribe);
socket.on('events', handle);
socket.on('reset', () => {
  catchUp().then(subscribe, (error) => {
    console.error(`Cannot catch up yet: ${error.message}`);
    setTimeout(subscribe, 1000);
  });
});
// socket.io connects again by itself, unless the gateway has turned it away.
socket.on('connect_error', (error) => socket.active || fail(`Reprise refused the socket: ${error.message}`));
socket.on('disconnect', () => socket.active || fail('Reprise closed the socket. Was the token revoked?'));
