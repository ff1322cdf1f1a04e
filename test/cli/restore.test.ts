import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { Database, importLog } from '#db';
import { TABLES } from '#domain';
import { freshDatabaseUrl, query } from '../support/database.js';
import { apiAnswers, makeHistory } from '../support/history.js';
import { PIXEL } from '../support/images.js';
import { sharedReprise, startReprise } from '../support/lifecycle.js';

const reprise = sharedReprise();
let history: Awaited<ReturnType<typeof makeHistory>>;
let file: string;

beforeAll(async () => {
  history = await makeHistory(reprise);
  file = join(reprise.sandbox.root, 'backup.jsonl');
}, 180_000);

describe('replay --rebuild', () => {
  it('restores the same answers from emptied tables, and starts no agent', async () => {
    const [before, starts] = [await apiAnswers(reprise), reprise.journal.of('start').length];
    await query(reprise.postgres.url, `truncate ${TABLES.map((table) => `"${table}"`).join()}`);
    expect(await reprise.api.get('/sessions')).toMatchObject({ items: [] });
    expect((await reprise.cli(['replay', '--until', '30'])).stdout).toContain(history.loop.workspace.id);
    // The worker now remembers that this session does not exist.
    expect(await reprise.api.call('PATCH', history.cut.path)).toMatchObject({ status: 404 });

    expect(await reprise.cli(['replay', '--rebuild'])).toMatchObject({ exitCode: 0 });

    expect(await reprise.api.call('PATCH', history.cut.path)).toMatchObject({ status: 200 });
    expect(await apiAnswers(reprise)).toEqual(before);
    expect(reprise.journal.of('start')).toHaveLength(starts);
  });

  it('lets requests and reads go on, and loses none of them', async () => {
    const loop = await reprise.loop();
    let isRebuilt = false;
    const rebuild = reprise.cli(['replay', '--rebuild']).finally(() => (isRebuilt = true));
    const titles: string[] = [];

    while (!isRebuilt) {
      const title = `Task ${titles.length}`;
      await loop.addTask({ title });
      expect((await loop.view()).tasks.total).toBe(titles.push(title));
    }

    expect(await rebuild).toMatchObject({ exitCode: 0 });
    expect(
      (await reprise.api.get(`${loop.workspace.path}/tasks?limit=1000`)).items.map(({ title }) => title),
    ).toEqual(titles.slice(0, 1000));
  });
});

describe('export and import', () => {
  const task = { body: { title: 'Once' }, headers: { 'idempotency-key': 'once' } };

  it('move everything to an empty home, receipts and images included, and start no agent', async () => {
    const tasks = `${history.author.workspace.path}/tasks`;
    const first = await reprise.api.call('POST', tasks, task);
    const { token } = await reprise.api.post('/tokens', { name: 'wall', role: 'viewer' });
    const uploads = `${history.author.workspace.path}/uploads`;
    const image = await reprise.api.call('POST', uploads, {
      body: PIXEL,
      headers: { 'content-type': 'image/png' },
    });
    const before = await apiAnswers(reprise);
    expect(await reprise.cli(['export', file])).toMatchObject({ exitCode: 0 });
    expect(statSync(file).mode & 0o777).toBe(0o600);
    for (const secret of [token, reprise.token]) expect(readFileSync(file, 'utf8')).not.toContain(secret);

    const restored = await startReprise();
    expect(await restored.cli(['import', file])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('Reprise is running'),
    });
    await restored.signal('SIGTERM');
    expect(await restored.cli(['import', file])).toMatchObject({ exitCode: 0 });
    const exports = join(restored.home, 'exports');
    mkdirSync(exports, { recursive: true });
    for (let day = 1; day <= 8; day++) writeFileSync(join(exports, `reprise-2020-01-0${day}.jsonl`), '');
    writeFileSync(join(exports, 'mine.jsonl'), '');
    await reprise.signal('SIGTERM');
    await restored.start();

    expect(await apiAnswers(restored)).toEqual(before);
    expect((await restored.api.call('POST', tasks, task)).body).toEqual(first.body);
    const shown = await fetch(`${restored.url}/api${uploads}/${image.body.id}`, {
      headers: { authorization: `Bearer ${restored.token}` },
    });
    expect(Buffer.from(await shown.arrayBuffer())).toEqual(PIXEL);
    expect(restored.journal.of('start')).toEqual([]);
    expect(await restored.cli(['import', file])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('already has workspaces'),
    });
    // `up` keeps today's export and the six before it.
    await expect
      .poll(() => readdirSync(exports).sort())
      .toEqual([
        'mine.jsonl',
        ...[3, 4, 5, 6, 7, 8].map((day) => `reprise-2020-01-0${day}.jsonl`),
        expect.stringMatching(/^reprise-[\d-]+\.jsonl$/),
      ]);
  });

  it('name a place that cannot be written', async () => {
    const { exitCode, stderr } = await reprise.cli([
      'export',
      join(reprise.sandbox.root, 'nowhere', 'backup.jsonl'),
    ]);

    expect([exitCode, stderr]).toEqual([1, expect.stringMatching(/^ENOENT: .*nowhere.*$/)]);
  });

  it('refuse a damaged export by its line, and import nothing', async () => {
    await reprise.cli(['export', file]);
    const lines = readFileSync(file, 'utf8').trimEnd().split('\n');
    const changed = (index: number, change: (line: string) => string) =>
      lines.with(index, change(lines[index]));
    const url = await freshDatabaseUrl();
    const database = await Database.open(url);
    const quiet = { reading() {}, replaying() {} };
    const attempt = (text: string[]) => importLog(database, ReadableStream.from(text), quiet);
    const receipt = JSON.parse(lines[0]).events + 1;
    const damaged: [string[], string][] = [
      [[], 'Line 1: The file is empty'],
      [lines.slice(1), 'Line 1: It is not the header'],
      [lines.slice(0, 40), 'Line 41: The export is cut short'],
      [lines.slice(0, -1), `Line ${lines.length}: The export is cut short`],
      [changed(30, (line) => line.slice(0, 50)), 'Line 31: It is not JSON'],
      [
        changed(30, (line) => line.replace('"actor":"', '"actor":"x')),
        'Line 31: It does not match its checksum',
      ],
      [changed(30, (line) => line.replace('"checksum"', '"checksun"')), 'Line 31: Unrecognized key'],
      [lines.toSpliced(30, 1), 'Line 31: It holds event 31, where 30 is due'],
      [lines.toSpliced(receipt, 0, lines[receipt]), `Line ${receipt + 2}: It repeats an earlier line`],
      [lines.with(receipt + 1, lines[receipt]), `Line ${receipt + 2}: It repeats an earlier line`],
      [[...lines, lines[5]], `Line ${lines.length + 1}: The export should have ended`],
    ];

    for (const [text, fault] of damaged) await expect(attempt(text)).rejects.toThrow(fault);
    await database.destroy();
    const env = { REPRISE_DATABASE_URL: url, REPRISE_HOME: reprise.sandbox.folder() };
    writeFileSync(file, lines.join('\n').slice(0, -20));
    expect(await reprise.cli(['import', file], env)).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining(`Line ${lines.length}:`),
    });
    expect(await query(url, 'select from events union all select from receipts')).toEqual([]);

    // As a Windows editor would save it.
    writeFileSync(file, `\uFEFF${lines.join('\r\n')}\r\n\r\n`);
    expect(await reprise.cli(['import', file], env)).toMatchObject({ exitCode: 0 });
  });
});
