import { describe, expect, it } from 'vitest';
import { proposal, script } from '../support/demo-agent.js';
import type { Plan } from '../support/plan.js';
import { isRunning } from '../support/processes.js';
import { publish } from '../support/publisher.js';
import { sharedServices } from '../support/services.js';
import { until } from '../support/until.js';

const reprise = sharedServices();

const publishGo = ({ chat }: Plan, gate?: string) =>
  publish(reprise, 'PlanActionRequested', { sessionId: chat.id, action: 'go', gate });

const twice = (plan: Plan, action: 'go all' | 'cancel', gate: string) =>
  Promise.all([plan.act(action, gate), plan.act(action, gate)]);

async function expectCancelledForGood(plan: Plan) {
  await plan.chat.until({ status: 'idle', planStatus: 'cancelled' });
  await until(() => expect(plan.journal.pids().filter(isRunning)).toEqual([]));
  expect(await plan.act('go')).toMatchObject({ status: 409, body: { code: 'plan_cancelled' } });
  const types = (await plan.events()).map(({ type }) => type);
  expect(types.filter((type) => type === 'PlanCancelled')).toHaveLength(1);
  const afterwards = types.slice(types.indexOf('PlanCancelled'));
  expect(afterwards.filter((type) => type === 'PlanStageStarted' || type === 'TurnStarted')).toEqual([]);
}

describe.concurrent('an approval', () => {
  it('starts one stage when sent fifty times over HTTP and NATS, and never the next one', async () => {
    const plan = await reprise.plan(proposal(['One.'], ['Two.']));
    const gate = await plan.gate();
    const overHttp = async () => (await plan.act('go', gate)).body;
    const overNats = async () => {
      const receipt = await publishGo(plan, gate);
      return receipt.ok ? receipt.result : receipt;
    };

    const answers = await Promise.all(Array.from({ length: 25 }).flatMap(() => [overNats(), overHttp()]));

    expect(answers.filter(({ duplicate }) => duplicate === false)).toHaveLength(1);
    expect(answers.filter(({ duplicate }) => duplicate === true)).toHaveLength(49);
    const next = await plan.until({ status: 'awaiting', currentStage: 1 });

    expect([await overHttp(), await overNats()]).toMatchObject([{ duplicate: true }, { duplicate: true }]);
    expect(await plan.act('go all', gate)).toMatchObject({ status: 409, body: { code: 'plan_stale' } });
    expect(await publishGo(plan)).toMatchObject({ ok: false, code: 'invalid_request' });
    expect(await plan.chat.view()).toMatchObject({ status: 'idle', plan: next });
    expect(await plan.events('PlanStageStarted')).toHaveLength(1);
    expect(plan.stagesPrompted()).toEqual([1]);
  });

  it('can be typed, unless the message is sent with no gate on screen', async () => {
    const plan = await reprise.plan(proposal(['One.'], ['Two.'], ['Three.']));
    const type = (text: string, gate: string | null) =>
      reprise.api.post(`${plan.chat.path}/messages`, { text, gate });
    const gate = await plan.gate();

    await type(' Go ', gate);
    await plan.until({ status: 'awaiting', currentStage: 1 });
    await type('go', gate);
    expect(await plan.chat.view()).toMatchObject({ status: 'idle', planStatus: 'awaiting' });
    await plan.chat.send('GO ALL');
    await plan.until('completed');
    await type('go', null);

    await until(() => expect(plan.journal.of('prompt').at(-1)?.text).toBe('go'));
    expect(plan.stagesPrompted()).toEqual([1, 2, 3]);
    expect(await plan.events('PlanApproved')).toMatchObject([
      { data: { action: 'go', gate } },
      { data: { action: 'go all' } },
    ]);
  });

  it('has nothing to act on in a plain chat, or for a plan with labels of its own', async () => {
    const text = 'Plan for: Add search\nStage 1: Index\n- Add the table\n';
    const chat = await reprise.chat(proposal(['One.']));
    await chat.send(script(`${text}[OPTION: Go | Go All | Cancel]`));
    const expectNoPlan = async (options: string[]) => {
      await chat.until({ status: 'idle', offer: { pick: 'one', options }, plan: null });
      const answer = await reprise.api.call('POST', `${chat.path}/plan-action`, { body: { action: 'go' } });
      expect(answer).toMatchObject({ status: 409, body: { code: 'plan_missing' } });
    };
    await expectNoPlan(['Go', 'Go All', 'Cancel']);
    expect(chat.journal.of('mcp')).toMatchObject([{ output: expect.stringMatching(/^plan_not_asked_for/) }]);

    await reprise.api.patch(chat.path, { mode: 'orchestrator' });
    await chat.send(script(`${text}[OPTION: Approve | Rework]`));
    await expectNoPlan(['Approve', 'Rework']);

    await chat.send(script(`${text}[OPTION: Go | Go All | Cancel]`));
    await chat.until({ status: 'idle', offer: null, planStatus: 'awaiting' });
    expect(chat.journal.of('prompt').map(({ context }) => context.length)).toEqual([0, 0, 1, 1]);
  });
});

describe.concurrent('Cancel', () => {
  const stubborn = () =>
    reprise.plan(proposal([{ do: 'ignore' }, { do: 'spawn', path: 'beat' }, { do: 'hang' }], ['Two.']));

  it.each([
    ['go all', 'cancel'],
    ['cancel', 'go all'],
  ] as const)('wins when %s and %s are sent together, each twice', async (first, second) => {
    const plan = await stubborn();
    const gate = await plan.gate();

    const [firsts, seconds] = await Promise.all([twice(plan, first, gate), twice(plan, second, gate)]);

    expect(first === 'cancel' ? firsts : seconds).toMatchObject([{ status: 200 }, { status: 200 }]);
    await expectCancelledForGood(plan);
    expect(plan.stagesPrompted()).not.toContain(2);
  });

  it('closes the planning agent, and refuses the Go All that follows', async () => {
    const plan = await stubborn();
    const gate = await plan.gate();
    expect(plan.journal.pids().filter(isRunning)).toHaveLength(1);

    expect(await twice(plan, 'cancel', gate)).toMatchObject([{ status: 200 }, { status: 200 }]);

    const refused = { status: 409, body: { code: 'plan_cancelled' } };
    expect(await twice(plan, 'go all', gate)).toMatchObject([refused, refused]);
    await expectCancelledForGood(plan);
    expect(plan.stagesPrompted()).toEqual([]);
  });

  it('ends a stage that will not stop, with its child, and it is never continued', async () => {
    const plan = await stubborn();
    const gate = await plan.gate();
    await twice(plan, 'go all', gate);
    await plan.chat.reaches('hang');
    expect(plan.journal.pids().filter(isRunning)).toHaveLength(2);

    expect(await plan.act('cancel', gate)).toMatchObject({ status: 200, body: { duplicate: false } });
    expect(await plan.act('cancel', gate)).toMatchObject({ status: 200, body: { duplicate: true } });

    await expectCancelledForGood(plan);
    await expect(plan.chat.continue()).rejects.toThrow('plan_cancelled');
    expect(plan.stagesPrompted()).toEqual([1]);
  });
});
