import { describe, expect, it } from 'vitest';
import { query } from '../support/database.js';
import { demoAgent, script } from '../support/demo-agent.js';
import { paddedPng } from '../support/images.js';
import { callTool, waitingAgent } from '../support/mcp.js';
import { sharedServices } from '../support/services.js';
import { until } from '../support/until.js';
import type { Workspace } from '../support/workspace.js';

const reprise = sharedServices({ config: { agents: { blind: demoAgent({ images: false }) } } });
const headers = { authorization: `Bearer ${reprise.token}` };

async function upload({ path }: Workspace, body: Buffer, type = 'image/png') {
  const response = await fetch(`${reprise.url}/api${path}/uploads`, {
    method: 'POST',
    headers: { ...headers, 'content-type': type },
    body,
  });
  return response.json();
}

describe.concurrent('an image', () => {
  const image = paddedPng(2_000_000);

  it('reaches the agent, again after a cut, and is kept out of the log', async () => {
    const chat = await reprise.chat();
    const { id } = await upload(chat.workspace, image);

    await reprise.api.post(`${chat.path}/messages`, {
      text: script({ do: 'crash' }, 'Seen.'),
      imageIds: [id],
    });
    await chat.until('interrupted');
    await chat.continue();
    await chat.until('idle');

    const sent = chat.journal
      .of('prompt')
      .map(({ images }) => images.map(({ type, data }) => [type, image.equals(Buffer.from(data, 'base64'))]));
    expect(sent).toEqual([[['image/png', true]], [['image/png', true]]]);
    expect((await chat.transcript())[0]).toMatchObject({ imageIds: [id] });
    const stored = await fetch(`${reprise.url}/api${chat.workspace.path}/uploads/${id}`, { headers });
    expect(image.equals(Buffer.from(await stored.arrayBuffer()))).toBe(true);
    expect(await reprise.api.get(`${chat.workspace.path}/commands?agent=demo`)).toMatchObject({
      items: [{ name: 'show', hint: 'a topic' }],
    });
  });

  it('is typed by its bytes and fitted to the providers, also if it was stored before either was done', async () => {
    const chat = await reprise.chat();
    const mislabelled = await upload(chat.workspace, image, 'text/plain');
    const largest = await upload(chat.workspace, paddedPng(5 * 2 ** 20));
    await query(reprise.postgres.url, `insert into uploads values ('old', $1, 'image/png', 'Only text')`, [
      chat.workspace.id,
    ]);

    await reprise.api.post(`${chat.path}/messages`, {
      text: script('Seen.'),
      imageIds: [mislabelled.id, largest.id, 'old'],
    });
    await chat.until({ lastOutcome: 'completed' });

    expect(chat.journal.of('prompt')[0]?.images.map(({ type }) => type)).toEqual(['image/png', 'image/jpeg']);
    expect(await chat.texts('notice')).toEqual([
      expect.stringMatching(/^Image 2 .* sent as a JPEG/),
      expect.stringMatching(/^Image 3 was not sent, because it is not a PNG/),
    ]);
  });

  it('is refused if it is no image, another workspace’s, or for an agent that takes none', async () => {
    const [chat, other] = await Promise.all([
      reprise.chat(undefined, { agent: 'blind' }),
      reprise.workspace(),
    ]);
    const send = async (id: string) =>
      (
        await reprise.api.call('POST', `${chat.path}/messages`, {
          body: { text: script('Read.'), imageIds: [id] },
        })
      ).body;
    expect(await upload(other, Buffer.from('<svg/>'), 'image/svg+xml')).toMatchObject({
      code: 'invalid_request',
    });
    expect(await upload(other, Buffer.from('Only text'))).toMatchObject({
      code: 'invalid_request',
      detail: expect.stringContaining('not a PNG, JPEG, GIF or WebP'),
    });
    expect(await send((await upload(other, image)).id)).toMatchObject({ code: 'upload_not_found' });
    const { id } = await upload(chat.workspace, image);

    await send(id);
    await chat.until({ lastOutcome: 'completed' });

    expect(await chat.texts('notice')).toEqual([expect.stringContaining('takes no images')]);
    expect(await send(id)).toMatchObject({ code: 'images_not_accepted' });
  });
});

describe.concurrent('line comments', () => {
  it('are kept until they are sent, as one message in the order of the files', async () => {
    const chat = await reprise.chat();
    const comments = `${chat.workspace.path}/comments`;
    const add = (path: string, line: number, text: string) =>
      reprise.api.post(comments, { path, line, text, quote: `code ${line}` });
    const [edited, removed] = [
      await add('b.ts', 3, 'Draft'),
      await add('b.ts', 9, 'Never mind'),
      await add('a.ts', 12, 'Name this'),
    ];
    await reprise.api.patch(`${comments}/${edited.id}`, { text: 'Handle null' });
    await reprise.api.delete(`${comments}/${removed.id}`);

    expect(await reprise.api.post(`${comments}/send`)).toEqual({ sessionId: chat.id });

    await until(() =>
      expect(chat.journal.of('prompt')).toMatchObject([
        {
          text: expect.stringMatching(
            /a\.ts:12\n> code 12\n\nName this[^]*b\.ts:3\n> code 3\n\nHandle null$/,
          ),
        },
      ]),
    );
    expect((await reprise.api.call('POST', `${comments}/send`)).body).toMatchObject({ code: 'no_comments' });
  });
});

describe('search', () => {
  const find = async (q: string, api = reprise.api) =>
    (await api.get(`/search?${new URLSearchParams({ q, output: 'true' }).toString()}`)).items;

  it('finds words in any form, paths and names, and opens at the message', async () => {
    const chat = await reprise.chat(
      script(
        'Before.',
        { do: 'think', text: 'Hm.' },
        'I am parsing “Übergröße” in src/okapi.ts, <gerenuk> too.',
        { do: 'think', text: 'Hm.' },
        'After.',
      ),
    );
    await chat.until({ lastOutcome: 'completed' });

    for (const [q, match] of [
      ['okapi', 'okapi'],
      ['src/okapi.ts', 'src'],
      ['übergröße', 'Übergröße'],
      ['parsed gerenuk', 'parsing'],
    ])
      expect(await find(q), q).toMatchObject([
        { sessionId: chat.id, role: 'agent', snippet: { match } },
        { role: 'user' },
      ]);
    const [{ position, entryId }] = await find('okapi');
    expect(
      (await reprise.api.get(`${chat.path}/transcript?after=${position - 1}&limit=2`)).items,
    ).toMatchObject([{ id: entryId }, { role: 'thought' }]);
    for (const q of [`okapi' or 1=1; --nothing`, '"', 'a & !b | (', '\0', '"gerenuk okapi"'])
      expect(await find(q), q).toBeInstanceOf(Array);
    expect(await find('"gerenuk okapi"')).toEqual([]);
  });

  it('finds what a command printed, and a word inside a Chinese or Japanese sentence', async () => {
    const chat = await reprise.chat(
      script(
        { do: 'tool', title: 'npm test', output: "ENOENT: no such file, open 'lib/tapir.config.ts'" },
        '连接数据库时出现了timeout错误。',
        { do: 'think', text: 'データベースの接続に失敗しました。' },
      ),
    );
    await chat.until({ lastOutcome: 'completed' });

    for (const [q, role, match] of [
      ['ENOENT', 'tool', 'ENOENT'],
      ['tapir.config.ts', 'tool', 'tapir'],
      ['数据库', 'agent', '数据库'],
      ['"数据库时"', 'agent', '数据库时'],
      ['库', 'agent', '库'],
      ['timeout 错误', 'agent', 'timeout'],
      ['接続', 'thought', '接続'],
    ])
      expect(await find(q), q).toMatchObject([{ role, snippet: { match } }, { role: 'user' }]);
    for (const q of ['库数', 'the']) expect(await find(q), q).toEqual([]);
  });

  it('keeps an agent and an app to their own workspace', async () => {
    const [own, other] = await Promise.all([
      reprise.chat(script('A quokka here.')),
      reprise.chat(script('A quokka there.')),
    ]);
    await Promise.all([own, other].map((chat) => chat.until({ lastOutcome: 'completed' })));
    const { token } = await reprise.api.post('/tokens', {
      name: 'bot',
      role: 'app',
      workspaceIds: [own.workspace.id],
    });

    const { answer } = await callTool(await waitingAgent(own.workspace), 'search_conversations', {
      query: 'quokka',
    });

    expect(answer).toMatchObject({
      matches: [{ session_id: own.id, text: 'A quokka here.' }, { session_id: own.id }],
    });
    expect(await find('quokka', reprise.api.as(token))).toMatchObject([
      { sessionId: own.id },
      { sessionId: own.id },
    ]);
    expect(await find('quokka')).toHaveLength(4);
  });
});
