import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import type { Chat } from '../support/chat.js';
import { delegate, subagent } from '../support/crews.js';
import { claim, demoAgent, script, scriptLoop } from '../support/demo-agent.js';
import { sharedReprise } from '../support/lifecycle.js';
import type { Loop } from '../support/loop.js';
import { hears, reportersTo, reportsHeard, review, verdict } from '../support/reviews.js';
import { until } from '../support/until.js';

const hang = { do: 'hang' } as const;
const REPORT = [verdict('Add a test'), 'A test is missing.'];

// Each is brought to its own point, so that one crash serves them all.
describe.concurrent('after kill -9', () => {
  const reprise = sharedReprise({ config: { agents: { gated: demoAgent({ waitFor: 'open' }) } } });

  async function idleAuthor(agent = 'demo') {
    const author = await reprise.chat(undefined, { agent });
    author.workspace.write('open');
    await author.send(script('Written.'));
    await author.until({ lastOutcome: 'completed' });
    return author;
  }

  const stages = {
    async beforeReview() {
      const author = await reprise.chat(script(hang, 'Written.'));
      await author.reaches('hang');
      const reviewer = await review(author.workspace, REPORT);
      await reviewer.until('queued');
      return { author, reviewer };
    },

    async inReview() {
      const author = await idleAuthor();
      const reviewer = await review(author.workspace, ['Half a report.', hang, ...REPORT]);
      await reviewer.reaches('hang');
      return { author, reviewer };
    },

    /** The author's agent cannot finish starting until the file is back. */
    async afterReview() {
      const author = await idleAuthor('gated');
      rmSync(join(author.workspace.dir, 'open'));
      const reviewer = await review(author.workspace, REPORT, { settings: { agent: 'demo' } });
      await until(() => expect(author.journal.of('start')).toHaveLength(3));
      return { author, reviewer };
    },

    async inDelivery() {
      const author = await idleAuthor();
      scriptLoop(reprise.loopScripts, author.workspace.dir, { report: [[hang, 'Summed up.']] });
      const reviewer = await review(author.workspace, REPORT);
      await author.reaches('hang');
      return { author, reviewer };
    },

    async inFinalReview() {
      const loop = await reprise.loop({
        work: [[{ do: 'write', path: 'sum.test.js', text: '' }, claim()]],
        finalization: [[claim()]],
        review: [REPORT, [hang, verdict(), 'Approved.']],
      });
      await loop.startOn(['[FINAL] Verify'], { finalReview: { model: 'demo-large' } });
      await loop.until({ iteration: 3, state: 'waiting', reason: 'review' });
      await until(() => expect(loop.journal.of('step').at(-1)).toMatchObject({ do: 'hang' }));
      return loop;
    },

    async inCrew() {
      const workspace = await reprise.workspace({ path: reprise.repository() });
      const root = await workspace.chat(
        script(
          delegate('Slow', hang, 'Slow is done.'),
          delegate('Middle', { do: 'wait', path: 'go' }, 'Middle is done.'),
          delegate('Quick', 'Quick is done.'),
        ),
      );
      const named = (title: string) => subagent(reprise, workspace, title);
      const [slow, middle, quick] = [await named('Slow'), await named('Middle'), await named('Quick')];
      await Promise.all([hears(root, 1), slow.reaches('hang'), middle.reaches('wait')]);
      middle.workspace.write('go');
      await hears(root, 2);
      return { root, slow, middle, quick };
    },

    async inLoopsCrew() {
      const loop = await reprise.loop(
        {
          work: [[delegate('Part', hang, 'The part is done.'), 'I wait for it.']],
          report: [[claim('Work')]],
          finalization: [[claim()]],
        },
        { path: reprise.repository() },
      );
      await loop.startOn(['Work']);
      const part = await subagent(reprise, loop.workspace, 'Part');
      await Promise.all([part.reaches('hang'), loop.until({ state: 'waiting', reason: 'subagents' })]);
      return { loop, part };
    },
  };

  let beforeReview: Review, inReview: Review, afterReview: Review, inDelivery: Review;
  let inFinalReview: Loop, inCrew: Record<'root' | 'slow' | 'middle' | 'quick', Chat>;
  let inLoopsCrew: { loop: Loop; part: Chat };
  type Review = Record<'author' | 'reviewer', Chat>;

  beforeAll(async () => {
    [beforeReview, inReview, afterReview, inDelivery, inFinalReview, inCrew, inLoopsCrew] = await Promise.all(
      [
        stages.beforeReview(),
        stages.inReview(),
        stages.afterReview(),
        stages.inDelivery(),
        stages.inFinalReview(),
        stages.inCrew(),
        stages.inLoopsCrew(),
      ],
    );
    await reprise.crashAndRestart();
  }, 300_000);

  async function expectOneReport({ author, reviewer }: Review) {
    const [report] = await hears(author, 1);
    expect(report?.text).toContain('<report>\nA test is missing.\n</report>');
    expect(report?.conversationId).toBe(author.journal.of('prompt')[0]?.conversationId);
    expect(await reportersTo(author)).toEqual([reviewer.id]);
  }

  it('a review that had not begun runs, and its cut author hears of it once continued', async () => {
    const { author, reviewer } = beforeReview;
    await reviewer.until({ status: 'idle', lastOutcome: 'completed' });
    expect(await author.view()).toMatchObject({ status: 'interrupted' });
    expect(reportsHeard(author.workspace)).toEqual([]);

    await author.continue();

    await expectOneReport(beforeReview);
  });

  it('a cut review sends nothing until it is continued, and then one report', async () => {
    await inReview.reviewer.until('interrupted');
    expect(await reportersTo(inReview.author)).toEqual([]);

    await inReview.reviewer.continue();

    await expectOneReport(inReview);
  });

  it('a report that its author had not yet been given is not lost', async () => {
    const { author } = afterReview;
    await author.until('interrupted');
    expect(reportsHeard(author.workspace)).toEqual([]);
    author.workspace.write('open');

    await author.continue();

    await expectOneReport(afterReview);
  });

  it('a report that was being read is not sent again, and Continue finishes that turn', async () => {
    const { author, reviewer } = inDelivery;
    await author.until('interrupted');
    expect(reportsHeard(author.workspace)).toHaveLength(1);

    await author.continue();
    const [, again] = await hears(author, 2);

    expect(again?.text).toMatch(/^Your last turn was cut off/);
    expect(await author.texts('agent')).toEqual(['Written.', 'Summed up.']);
    expect(await reportersTo(author)).toEqual([reviewer.id]);
  });

  it('a loop continues its final review by itself, and completes on approval of the mended work', async () => {
    const loop = inFinalReview;
    expect(await loop.until('completed')).toMatchObject({ iteration: 3, summary: { iterations: 3 } });

    expect(loop.purposes()).toEqual(['finalization', 'review', 'work', 'finalization', 'review', 'review']);
    const [, first, mending, , cut, continued] = loop.journal.of('prompt');
    expect(mending?.text).toContain('title: Add a test');
    expect(continued).toMatchObject({ conversationId: cut?.conversationId, model: 'demo-large' });
    expect(cut?.conversationId).not.toBe(first?.conversationId);
    expect(await loop.events('VerdictGiven')).toMatchObject([
      { verdict: { approved: false } },
      { verdict: { approved: true } },
    ]);
    expect(await loop.events('LoopCompleted')).toHaveLength(1);
  });

  it('a root hears once from each of three sub-agents, the last of which was cut', async () => {
    const { root, slow, middle, quick } = inCrew;
    await slow.until('interrupted');

    await slow.continue();
    const reports = await hears(root, 3);

    expect(reports.map(({ text }) => /<report>\n(.*)\n/.exec(text)?.[1])).toEqual([
      'Quick is done.',
      'Middle is done.',
      'Slow is done.',
    ]);
    expect(reports[2]?.text).toContain((await slow.workspace.view()).branch);
    expect(new Set(root.journal.of('prompt').map(({ conversationId }) => conversationId)).size).toBe(1);
    expect(await reportersTo(root)).toEqual([quick.id, middle.id, slow.id]);
  });

  it('a loop continues its sub-agent by itself, and goes on once the iteration has the report', async () => {
    const { loop, part } = inLoopsCrew;
    expect(await loop.until('completed')).toMatchObject({ iteration: 2 });

    expect(loop.purposes()).toEqual(['work', 'report', 'finalization']);
    const [work, report] = loop.journal.of('prompt');
    expect(report).toMatchObject({
      conversationId: work?.conversationId,
      text: expect.stringContaining('The part is done.'),
    });
    expect(part.journal.of('prompt')).toHaveLength(2);
  });
});
