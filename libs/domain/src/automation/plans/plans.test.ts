import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Job } from '../../testing/job.js';
import { CRASH, NO_START } from '../../testing/world.js';

const STAGES = ['One', 'Two', 'Three'].map((title) => ({ title, steps: [`Do ${title}`] }));

class Planned extends Job {
  constructor(checks) {
    super(checks);
    this.sessionId = this.do('SessionRequested', { mode: 'orchestrator', text: 'Plan it' }).id;
    this.propose();
  }

  propose() {
    this.admit();
    this.ask('PlanProposalRequested', { sessionId: this.sessionId, goal: 'Goal', stages: STAGES });
    this.end(this.sessionId);
  }

  get view() {
    return this.session(this.sessionId);
  }

  act(action, gate, actor) {
    const { code, result } = this.when(
      'PlanActionRequested',
      { sessionId: this.sessionId, action, gate },
      actor,
    );
    return code ?? (result.duplicate ? 'duplicate' : 'done');
  }

  say(text, gate) {
    return this.when('MessageSendRequested', { sessionId: this.sessionId, text, gate });
  }

  started() {
    return this.dataOf('PlanStageStarted').map(({ stage }) => stage);
  }
}

describe('a gate', () => {
  it('is spent by one approval, and approves no later stage', () => {
    const plan = new Planned();
    const { gate } = plan.view.plan;
    expect([plan.act(' GO ', gate), plan.act('go', gate), plan.act('go all', gate), plan.act('go')]).toEqual([
      'done',
      'duplicate',
      'plan_stale',
      'plan_stage_running',
    ]);
    plan.play(plan.sessionId);
    expect([plan.act('go', gate), plan.act('go all', gate)]).toEqual(['duplicate', 'plan_stale']);
    expect(plan.started()).toEqual([0]);
  });

  it('of a replaced plan neither approves nor cancels the new one', () => {
    const plan = new Planned();
    const { gate } = plan.view.plan;
    plan.say('Make it shorter');
    plan.propose();
    expect([plan.act('go', gate), plan.act('cancel', gate), plan.view.plan.status]).toEqual([
      'plan_stale',
      'plan_stale',
      'awaiting',
    ]);
  });

  it('runs its stages before a report that was waiting for the session', () => {
    const plan = new Planned();
    plan.say('Is that all?');
    plan.play(plan.sessionId, CRASH);
    plan.play(plan.do('ReviewRequested', { returnToSession: true }).id);

    plan.act('go all');
    STAGES.forEach(() => plan.play(plan.sessionId));

    expect(plan.view.plan.status).toBe('completed');
    expect(plan.turn(plan.sessionId).prompt).toContain('<report>');
  });

  it('must be named by an outside publisher', () => {
    expect(new Planned().act('go', undefined, 'unverified:ci')).toBe('invalid_request');
  });

  it('takes exactly "go" as an approval, unless the sender saw no gate', () => {
    const approves = (...message) => new Planned().say(...message).types.includes('PlanApproved');
    expect([approves(' Go All\n'), approves('go on'), approves('go', null)]).toEqual([true, false, false]);
  });

  it('is not passed by Continue', () => {
    const plan = new Planned();
    expect(plan.when('ContinueRequested', { sessionId: plan.sessionId }).code).toBe('plan_awaiting');
  });
});

describe('a stage', () => {
  it.each([NO_START, { outcome: 'stopped' }])(
    'that ends as $outcome ends Go All, and is offered again',
    (ending) => {
      const plan = new Planned();
      plan.act('go all');
      plan.play(plan.sessionId, ending);
      expect(plan.view).toMatchObject({
        status: 'idle',
        plan: { status: 'awaiting', runsAll: false, currentStage: 0 },
      });
    },
  );

  it('that is interrupted keeps messages waiting, and Go All goes on after Continue', () => {
    const plan = new Planned();
    plan.act('go all');
    plan.play(plan.sessionId, CRASH);
    plan.say('Meanwhile');
    expect(plan.view).toMatchObject({ resumable: true, plan: { status: 'running' } });
    plan.ask('ResumeAllRequested', {});
    for (let stage = 0; stage < 3; stage++) plan.play(plan.sessionId);
    expect(plan.started()).toEqual([0, 1, 2]);
    expect(plan.view).toMatchObject({
      status: 'queued',
      queue: [{ text: 'Meanwhile' }],
      plan: { status: 'completed' },
    });
  });

  it('that was cancelled is never continued', () => {
    const plan = new Planned();
    plan.act('go');
    plan.play(plan.sessionId, CRASH);
    plan.act('cancel');
    expect(plan.view).toMatchObject({ status: 'idle', resumable: false, canContinue: false });
  });

  it('that is stopped during its checks ends Go All', () => {
    const plan = new Planned(['unit']);
    plan.act('go all');
    plan.runChecks();
    plan.play(plan.sessionId);
    plan.ask('StopRequested', { sessionId: plan.sessionId });
    plan.runChecks();
    expect([plan.started(), plan.view.plan.status]).toEqual([[0], 'awaiting']);
  });

  it('is not over until it has read its sub-agent’s report, which a crash does not run unasked', () => {
    const plan = new Planned();
    const { sessionId } = plan;
    plan.act('go all');
    plan.admit();
    const subagents = [1, 2].map(
      () => plan.ask('DelegationRequested', { sessionId, title: 'Part', prompt: 'Do' }).sessionId,
    );
    for (const id of subagents)
      plan.given({
        type: 'WorkspacePrepared',
        data: { workspaceId: plan.session(id).workspaceId, warnings: [] },
      });
    plan.end(sessionId);
    for (const id of subagents) plan.play(id);
    plan.end(sessionId, CRASH);
    expect(plan.view.status).toBe('interrupted');
    plan.ask('ContinueRequested', { sessionId });
    plan.play(sessionId);
    expect(plan.started()).toEqual([0]);
    plan.play(sessionId);
    expect(plan.started()).toEqual([0, 1]);
  });

  it('cannot propose a plan', () => {
    const plan = new Planned();
    plan.act('go');
    plan.admit();
    expect(
      plan.when('PlanProposalRequested', { sessionId: plan.sessionId, goal: 'Other', stages: STAGES }).code,
    ).toBe('plan_not_asked_for');
  });

  it('passes a check that never passed, unless it is the last', () => {
    const plan = new Planned(['unit']);
    plan.failing = ['unit'];
    plan.act('go all');
    plan.runChecks();
    for (let stage = 0; stage < 3; stage++) {
      plan.play(plan.sessionId);
      plan.runChecks();
    }
    expect(plan.view.plan.stages.map(({ status }) => status)).toEqual(['completed', 'completed', 'failed']);
    plan.act('go');
    expect(plan.turn(plan.sessionId).prompt).toContain('output of unit');
  });
});

it('runs no stage unapproved, out of order or after Cancel, whatever the order of events', () => {
  const moves = {
    go: (plan, gate) => plan.act('go', gate),
    goAll: (plan, gate) => plan.act('go all', gate),
    cancel: (plan, gate) => expect(['done', 'duplicate']).toContain(plan.act('cancel', gate)),
    stop: (plan) => plan.when('StopRequested', { sessionId: plan.sessionId }),
    continue: (plan) => plan.when('ContinueRequested', { sessionId: plan.sessionId }),
    say: (plan) => plan.say('Hello'),
    admit: (plan) => plan.admit(),
    complete: (plan) => plan.admit() && plan.view.turnId && plan.end(plan.sessionId),
    crash: (plan) => plan.admit() && plan.view.turnId && plan.end(plan.sessionId, CRASH),
  };
  const move = fc.tuple(fc.constantFrom(...Object.keys(moves), 'go', 'complete', 'complete'), fc.nat(2));
  const property = fc.property(fc.array(move, { minLength: 10, maxLength: 25 }), (steps) => {
    const plan = new Planned();
    const gates = () =>
      plan
        .all('gates')
        .map(({ id }) => id)
        .toReversed();
    for (const [name, age] of steps) moves[name](plan, gates()[age]);

    const stageTurns = new Set(
      plan
        .all('turns')
        .filter(({ origin }) => origin)
        .map(({ id }) => id),
    );
    const seen = { allowed: 0, next: 0, cancels: 0 };
    const faults = [];
    for (const { type, data } of plan.events) {
      if (type === 'PlanApproved') seen.allowed = data.action === 'go' ? 1 : Infinity;
      if (type === 'PlanGateOpened') seen.allowed = 0;
      if (type === 'PlanStageCompleted') seen.next++;
      if (type === 'PlanCancelled' && seen.cancels++ > 0) faults.push('cancelled twice');
      if (type === 'PlanStageStarted' && (seen.allowed-- < 1 || data.stage !== seen.next))
        faults.push('stage not due');
      if (type === 'TurnStarted' && seen.cancels > 0 && stageTurns.has(data.turnId))
        faults.push('ran after Cancel');
    }
    expect(faults).toEqual([]);
  });
  fc.assert(property, { seed: 4, numRuns: 200 });
});
