import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { Chat } from '../support/chat.js';
import { git } from '../support/git.js';
import { printOutputOnFailure } from '../support/lifecycle.js';
import { Loop } from '../support/loop.js';
import { Plan } from '../support/plan.js';
import { hears, reportersTo } from '../support/reviews.js';
import { Workspace } from '../support/workspace.js';
import { THIS_CHECKOUT } from './built-checkout.js';
import { FrozenRelease } from './frozen-release.js';
import { changedAnswers } from './home/answers.js';
import { FrozenHome } from './home/frozen-home.js';

describe.each(FrozenRelease.all())('the home of release $name', (release) => {
  it('gives every answer that it gave when it was left', async () => {
    const home = new FrozenHome(release, THIS_CHECKOUT);
    onTestFinished(() => home.reprise.remove());
    await home.restore();

    await home.startGatewayAlone();

    expect(await changedAnswers(home, release.json('answers/as-left.json'))).toEqual([]);
  });

  describe('once it is up', () => {
    const home = new FrozenHome(release, THIS_CHECKOUT);
    const { reprise, manifest } = home;
    beforeAll(async () => {
      await home.restore();
      await home.startAll();
    });
    beforeEach(() => printOutputOnFailure(reprise));
    afterAll(() => reprise.remove());

    const workspaceOf = async (id: string) =>
      new Workspace(reprise.api, reprise.journal, await reprise.api.get(`/workspaces/${id}`));
    const chatOf = async (id: string) =>
      new Chat(await workspaceOf((await reprise.api.get(`/sessions/${id}`)).workspaceId), id);

    // First, since the tests below change the files.
    it('gives the same files, diffs and receipts', async () => {
      expect(await changedAnswers(home, release.json('answers/once-up.json'), { isUp: true })).toEqual([]);
    });

    it('completes its loop, and repeats no task that was done', async () => {
      const loop = new Loop(await workspaceOf(manifest.loopWorkspaceId));

      loop.workspace.write('go');

      await loop.until({ state: 'completed', tasks: { done: 3, total: 3 } });
      expect(loop.purposes()).toEqual(['work', 'finalization']);
      expect((await loop.tasks()).map(({ evidence }) => evidence)).toEqual(Array(3).fill('checked'));
      expect(git(loop.workspace.dir, 'status', '--short')).toBe('?? first.txt\n?? second.txt');
    });

    it('runs the last stage of its plan, from the gate that was open', async () => {
      const plan = new Plan(await chatOf(manifest.planSessionId));

      await plan.approve('go');

      await plan.until('completed');
      expect(plan.stagesPrompted()).toEqual([2]);
    });

    it('returns its review once, to the conversation that the author had', async () => {
      const author = await chatOf(manifest.authorSessionId);
      const reviewer = await chatOf(manifest.reviewSessionId);
      await reviewer.until('interrupted');

      await reviewer.continue();

      const [report] = await hears(author, 1);
      expect(report?.text).toContain('A test is missing.');
      expect(await reportersTo(author)).toEqual([reviewer.id]);
      expect(author.journal.of('new')).toEqual([]);
    });

    it('matches a replay of its log', async () => {
      const { exitCode, all } = await reprise.cli(['replay', '--verify']);

      expect(all).toContain('The projections match');
      expect(exitCode).toBe(0);
    });
  });
});
