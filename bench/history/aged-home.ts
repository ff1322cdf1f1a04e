import { equal } from 'node:assert/strict';
import { execa } from 'execa';
import pg from 'pg';
import { millisecondsOf } from '../figure.js';
import type { Home } from '../home.js';
import { openLongLog } from './long-log.js';
import { recordWork, type Recording } from './record.js';

const ROWS_PER_READ = 5000;
const SAMPLE_EVERY_MS = 250;

export interface Rebuild {
  events: number;
  milliseconds: number;
  peakMegabytes: number;
  /** What it takes only to read the events. */
  readMilliseconds: number;
}

export interface AgedHome extends Recording {
  home: Home;
  rebuilds: Rebuild[];
}

async function readLog(postgres: pg.Client, events: number): Promise<void> {
  const text = `select * from events where position > $1 order by position limit ${ROWS_PER_READ}`;
  for (let read = 0; read < events;) read += (await postgres.query(text, [read])).rows.length;
}

async function rebuild(home: Home, events: number) {
  const command = home.cli('replay', '--rebuild', '--json');
  let peakMegabytes = 0;
  const sample = async () => {
    const { stdout: kilobytes } = await execa({ reject: false })`ps -o rss= -p ${String(command.pid)}`;
    peakMegabytes = Math.max(peakMegabytes, Number(kilobytes) / 1024);
  };
  const sampler = setInterval(() => void sample(), SAMPLE_EVERY_MS);
  const milliseconds = await millisecondsOf(() => command).finally(() => clearInterval(sampler));
  equal((await command).stdout.replace(/\D/g, ''), String(events));
  return { milliseconds, peakMegabytes };
}

/** Gives the home a history of each length in turn, and rebuilds it each time. It is left stopped. */
export async function age(home: Home, lengths: number[]): Promise<AgedHome> {
  const recording = await recordWork(home);
  // A crash leaves the servers running, and adds nothing to the log.
  await home.stop('SIGKILL');
  const postgres = new pg.Client(home.serverUrl('postgres'));
  await postgres.connect();
  const rebuilds: Rebuild[] = [];
  try {
    const lengthen = await openLongLog(postgres, recording);
    // Over a real history's months, Postgres does this by itself.
    const tidy = () => postgres.query('vacuum analyze').then(() => postgres.query('checkpoint'));
    for (const length of lengths) {
      const events = await lengthen(length);
      await tidy();
      const readMilliseconds = await millisecondsOf(() => readLog(postgres, events));
      rebuilds.push({ events, readMilliseconds, ...(await rebuild(home, events)) });
    }
    await tidy();
    const { rows } = await postgres.query<{ isWhole: boolean }>(
      `select (select count(*) from turns where stage = 'over') = count(*) as "isWhole" from events where type = 'TurnEnded'`,
    );
    equal(rows[0]?.isWhole, true);
  } finally {
    await postgres.end();
  }
  return { ...recording, home, rebuilds };
}
