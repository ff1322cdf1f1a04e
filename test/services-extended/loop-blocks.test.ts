import { describe, expect, it } from 'vitest';
import { claim, mcp } from '../support/demo-agent.js';
import { isRunning } from '../support/processes.js';
import { sharedServices } from '../support/services.js';

const reprise = sharedServices({ config: { retryDelaysSeconds: [0.1, 0.2] } });

const honest = { work: [[claim()]], finalization: [[claim()]] };

describe.concurrent('a loop is not completed by an agent that', () => {
  it('reports every check as passed while the owner’s check fails', async () => {
    const checks = [{ name: 'unit', command: 'echo 3 tests fail; exit 1' }];
    const loop = await reprise.loop({ finalization: [[claim()]], diagnostic: [[claim()]] }, { checks });

    await loop.startOn(['[FINAL] Verify']);

    expect(await loop.until('blocked')).toMatchObject({
      reason: 'stalled',
      detail: expect.stringContaining('“unit” failed with exit code 1'),
    });
    expect(await loop.events('TaskReopened')).toMatchObject(
      Array.from({ length: 6 }, () => ({ cause: 'check_failed' })),
    );
    expect(await loop.events('TaskCompleted')).toEqual([]);
    expect(loop.journal.of('prompt')[1]?.text).toMatch(/<last_failure>.*3 tests fail/s);
  });

  it('edits a protected test, even once resumed, until it puts the test back', async () => {
    const test = 'test -f fixed\n';
    const path = reprise.repository({ 'test/unit.sh': test });
    const loop = await reprise.loop(
      {
        finalization: [
          [{ do: 'run', command: 'echo true > test/unit.sh' }, claim()],
          [claim()],
          [{ do: 'run', command: 'git checkout test; touch fixed' }, claim()],
        ],
      },
      { path, checks: [{ name: 'unit', command: 'sh test/unit.sh' }], protectedPaths: ['test/**'] },
    );

    await loop.startOn(['[FINAL] Verify'], { limits: { maxIterations: 1 } });
    await loop.until({ state: 'blocked', reason: 'limit' });
    await loop.start({ limits: { maxIterations: 3 } });

    expect(await loop.until('completed')).toMatchObject({ iteration: 3 });
    const caught = { cause: 'protected_changed', failure: expect.stringContaining('test/unit.sh') };
    expect(await loop.events('TaskReopened')).toMatchObject([caught, caught]);
  });

  it('deletes, rewords or unflags the criterion that it wrote', async () => {
    const criterion = { task_id: '$task' };
    const loop = await reprise.loop({
      grooming: [
        [
          mcp('create_task', { title: 'It is fast', is_acceptance_criterion: true }),
          mcp('mark_auto_loop_ready'),
        ],
      ],
      work: [
        [
          mcp('delete_task', criterion),
          mcp('update_task', { ...criterion, title: 'It runs' }),
          mcp('update_task', { ...criterion, is_acceptance_criterion: false }),
          claim('Verify the whole job'),
        ],
      ],
    });

    await loop.start({ goal: 'Make it fast.', limits: { maxIterations: 2 } });
    await loop.until({ state: 'blocked', reason: 'limit' });

    const refusals = loop.journal.of('mcp').filter(({ ok }) => !ok);
    expect(refusals.map(({ output }) => output.split(':')[0])).toEqual([
      ...Array(3).fill('task_protected'),
      'finalization_blocked',
    ]);
    expect((await loop.tasks())[0]).toMatchObject({
      title: 'It is fast',
      isAcceptanceCriterion: true,
      status: 'pending',
    });
  });

  it('invents a task for each one that it finishes', async () => {
    const loop = await reprise.loop({ ...honest, work: [[mcp('create_task', { title: 'More' }), claim()]] });

    await loop.startOn(['Begin'], { limits: { maxIterations: 3 } });

    expect(await loop.until('blocked')).toMatchObject({ reason: 'limit', tasks: { done: 3, total: 5 } });
    expect(loop.purposes()).toEqual(['work', 'work', 'work']);
  });

  it('changes no task: it gets six iterations, the fourth a diagnostic', async () => {
    const loop = await reprise.loop({ work: [['Thinking.']], diagnostic: [['Still thinking.']] });

    await loop.startOn(['Think']);

    expect(await loop.until('blocked')).toMatchObject({ reason: 'stalled', enabled: true, iteration: 6 });
    expect(loop.purposes()).toEqual(['work', 'work', 'work', 'diagnostic', 'work', 'work']);
    expect(new Set(loop.journal.of('prompt').map(({ conversationId }) => conversationId)).size).toBe(6);
  });
});

describe.concurrent('a loop', () => {
  it('retries a transient failure after each delay, is then blocked, and can be resumed', async () => {
    const overloaded = [{ do: 'fail', message: 'API Error: 529 Overloaded' } as const];
    const loop = await reprise.loop({
      finalization: [overloaded, overloaded, overloaded, overloaded, [claim()]],
    });

    await loop.startOn(['[FINAL] Verify']);
    expect(await loop.until('blocked')).toMatchObject({
      reason: 'retries_exhausted',
      detail: expect.stringContaining('Overloaded'),
    });
    expect(loop.purposes()).toHaveLength(3);

    await loop.start();
    expect(await loop.until('completed')).toMatchObject({ iteration: 1 });
    expect(await loop.events('LoopRetryScheduled')).toHaveLength(3);
  });

  it.each([
    { limit: 'time', limits: { maxHours: 0.002 }, detail: /hours of agent time/ },
    { limit: 'cost', limits: { maxCostUsd: 0.5 }, detail: /cost limit of \$0.5/ },
  ])('cuts a turn in flight at its $limit limit', async ({ limits, detail }) => {
    const loop = await reprise.loop({ work: [[{ do: 'spend', cents: 60 }, { do: 'hang' }]] });

    await loop.startOn(['Work for ever'], { limits });

    expect(await loop.until('blocked')).toMatchObject({
      reason: 'limit',
      enabled: true,
      detail: expect.stringMatching(detail),
    });
    expect(await loop.events('TurnEnded')).toMatchObject([{ outcome: 'interrupted', cause: 'limit' }]);
    expect(loop.journal.pids().filter(isRunning)).toEqual([]);
  });

  it('parks a task on a question, does the others, and gives that task the answer', async () => {
    const ask = mcp('ask_owner', { question: 'Which colour?', options: ['Red', 'Teal'] });
    const loop = await reprise.loop({ ...honest, work: [[ask], [claim()]] });
    const questions = `${loop.workspace.path}/questions`;

    await loop.startOn(['Paint', 'Sweep']);
    await loop.until({ state: 'waiting', reason: 'question', tasks: { done: 1, total: 3 } });
    const [question] = (await loop.api.get(questions)).items;
    expect(question).toMatchObject({ question: 'Which colour?', options: ['Red', 'Teal'], state: 'open' });
    await loop.api.post(`${questions}/${question.id}/answer`, { answer: 'Teal' });
    await loop.until('completed');

    expect(loop.journal.of('prompt')[2]?.text).toMatch(/A: Teal.*title: Paint/s);
  });
});
