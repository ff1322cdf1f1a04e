import { describe, expect, it } from 'vitest';
import { accept } from '../../engine/decision.js';
import { CONTEXT_FULL, UNFINISHED } from '../../testing/endings.js';
import { Job } from '../../testing/job.js';
import { CRASH } from '../../testing/world.js';
import { advanceSchedule } from './fire.js';
import { scheduleViewOf } from './projection.js';

const MINUTE = 60_000;

class Scheduled extends Job {
  sessionId = this.do('SessionRequested').id;

  cron(expression, timeZone = 'UTC') {
    return this.do('CronRequested', { expression, timeZone, prompt: 'Look' });
  }

  tick(minutes = 0) {
    this.now += minutes * MINUTE;
    for (const { id } of this.all('schedules'))
      while (
        this.observe((state, context) => accept(advanceSchedule(state, id, context)), 'auto-loop').types
          .length > 0
      );
  }

  /** Lets time pass in steps, with each message answered at once. */
  live(minutes, step = 10) {
    for (let passed = 0; passed < minutes; passed += step) {
      this.tick(step);
      if (this.session(this.sessionId).status === 'queued') this.play(this.sessionId);
      this.tick();
    }
  }

  firings() {
    return this.events.filter(({ type }) => type === 'ScheduleFired').map(({ time }) => time.slice(5, 16));
  }
}

it.each([
  ['Europe/Paris', '30 2 * * *', '2027-03-27', ['03-27T01:30', '03-28T01:00', '03-29T00:30']],
  ['Europe/Paris', '30 2 * * *', '2027-10-30', ['10-30T00:30', '10-31T00:30', '11-01T01:30']],
  ['America/New_York', '30 2 * * *', '2027-03-13', ['03-13T07:30', '03-14T07:00', '03-15T06:30']],
  ['America/New_York', '30 1 * * *', '2027-11-06', ['11-06T05:30', '11-07T05:30', '11-08T06:30']],
  ['Europe/Paris', '0 9 * * *', '2027-03-27', ['03-27T08:00', '03-28T07:00', '03-29T07:00']],
])('fires once a day as the clocks of %s change: %s from %s', (timeZone, expression, day, firings) => {
  const job = new Scheduled();
  job.now = Date.parse(day);
  job.cron(expression, timeZone);

  job.live(60 * 60);

  expect(job.firings()).toEqual(firings);
});

describe('when the clock jumps ahead and back', () => {
  const THREE_DAYS = 3 * 24 * 60;

  function scheduled() {
    const job = new Scheduled();
    job.now = Date.parse('2027-03-01T08:55Z');
    return job;
  }

  it('goes on with a cron', () => {
    const job = scheduled();
    job.cron('* * * * *');
    job.live(THREE_DAYS, THREE_DAYS);

    job.tick(-THREE_DAYS);
    job.live(2, 1);

    expect(job.firings()).toEqual(['03-04T08:55', '03-01T08:56', '03-01T08:57']);
  });

  it('does not fire twice for one time', () => {
    const job = scheduled();
    job.cron('0 9 * * *');
    job.live(10, 5);

    job.tick(-60);
    job.live(25 * 60, 5);

    expect(job.firings()).toEqual(['03-01T09:00', '03-02T09:00']);
  });

  it('keeps a wake-up’s delay', () => {
    const job = scheduled();
    job.tick(THREE_DAYS);
    job.do('WakeupRequested', { delaySeconds: 600, prompt: 'Look' });

    job.tick(-THREE_DAYS);
    job.live(20, 5);

    expect(job.firings()).toEqual(['03-01T09:05']);
  });
});

it('fires once for all that came due during a busy turn', () => {
  const job = new Scheduled();
  job.cron('* * * * *');
  job.ask('MessageSendRequested', { sessionId: job.sessionId, text: 'Long work' });
  job.admit();
  job.live(30, 1);
  job.end(job.sessionId);
  job.tick();
  job.play(job.sessionId);
  job.tick();

  expect(job.firings()).toHaveLength(1);
  expect(job.session(job.sessionId).status).toBe('idle');
});

it('keeps one wake-up, which ends when it has fired', () => {
  const job = new Scheduled();
  job.do('WakeupRequested', { delaySeconds: 60, prompt: 'Replaced' });
  job.do('WakeupRequested', { delaySeconds: 600, prompt: 'Kept' });

  job.live(30, 1);

  expect(job.dataOf('TurnQueued')).toMatchObject([{ prompt: 'Kept', notice: 'Wake-up: Kept' }]);
  expect(job.all('schedules')).toEqual([]);
});

it.each([
  ['queued', { outcome: 'stopped' }],
  ['interrupted', CRASH],
  ['interrupted', UNFINISHED],
])('leaves its session %s after %j', (status, ending) => {
  const job = new Scheduled();
  job.ask('MessageSendRequested', { sessionId: job.sessionId, text: 'Work' });
  job.admit();
  job.cron('* * * * *');
  job.tick(1);
  if (ending.outcome === 'stopped') job.ask('StopRequested', { sessionId: job.sessionId });
  job.end(job.sessionId, ending);

  job.tick(1);

  expect(job.session(job.sessionId)).toMatchObject({ status, queue: [{ text: 'Scheduled: Look' }] });
});

it('sends nothing into a full conversation: it waits for the owner, and then takes a new chat', () => {
  const job = new Scheduled();
  job.cron('* * * * *');
  job.tick(1);
  job.play(job.sessionId, CONTEXT_FULL);
  job.live(5, 1);
  expect(job.firings()).toHaveLength(1);

  job.ask('StopRequested', { sessionId: job.sessionId });
  job.tick();

  expect(job.all('sessions').map(({ status }) => status)).toEqual(['idle', 'queued']);
});

describe('what an agent schedules', () => {
  const byAgent = (job, type, data) => job.do(type, { prompt: 'Look', ...data }, `agent:${job.sessionId}`);
  const wakeup = (job) => byAgent(job, 'WakeupRequested', { delaySeconds: 60 });
  const cron = (job) => byAgent(job, 'CronRequested', { expression: '* * * * *', timeZone: 'UTC' });
  const open = (job) => job.all('questions').filter(({ state }) => state === 'open');
  const answer = (job, answer) => job.do('QuestionAnswerRequested', { questionId: open(job)[0].id, answer });

  function held() {
    const job = new Scheduled();
    cron(job);
    job.live(27, 1);
    return job;
  }

  it.each([
    ['a wake-up in every turn', wakeup],
    ['one cron', (job) => job.all('schedules').length === 0 && cron(job)],
    [
      'a new cron in every turn',
      (job) => {
        for (const { id } of job.all('schedules'))
          job.do('ScheduleDeletionRequested', { scheduleId: id }, `agent:${job.sessionId}`);
        cron(job);
      },
    ],
  ])('fires 25 times, and then the owner is asked: %s', (_, set) => {
    const job = new Scheduled();
    for (let turn = 0; turn < 30; turn++) {
      set(job);
      job.live(1, 1);
    }

    expect(job.firings()).toHaveLength(25);
    expect(open(job)).toMatchObject([{ question: expect.stringContaining('25 times') }]);
    expect(job.read((state) => scheduleViewOf(state, job.all('schedules')[0])).held).toBe(true);
  });

  it.each([
    ['answer', (job) => answer(job, 'Keep going')],
    ['message', (job) => job.ask('MessageSendRequested', { sessionId: job.sessionId, text: 'Fine' })],
  ])('goes on for as many again after the owner’s %s', (_, speak) => {
    const job = held();
    speak(job);
    expect(open(job)).toEqual([]);
    job.live(30, 1);
    expect([job.firings().length, open(job).length]).toEqual([50, 1]);
  });

  it('stays held after a program’s message, while the owner’s own cron fires and is not counted', () => {
    const job = held();
    job.ask('MessageSendRequested', { sessionId: job.sessionId, text: 'CI is red' }, 'app:ci');
    const { id } = job.cron('* * * * *');
    job.live(4, 1);
    expect(job.dataOf('ScheduleFired').slice(25)).toMatchObject(Array(3).fill({ scheduleId: id }));
    expect(open(job)).toHaveLength(1);

    answer(job, 'Cancel them');

    expect(job.all('schedules')).toMatchObject([{ id }]);
  });

  it('waits behind an answer in the owner’s own words', () => {
    const job = held();
    answer(job, 'Only once an hour');
    job.tick();
    expect(job.session(job.sessionId).queue).toMatchObject([
      { text: expect.stringContaining('once an hour') },
    ]);
  });

  it('leaves no question once it is deleted', () => {
    const job = held();
    job.do('ScheduleDeletionRequested', { scheduleId: job.all('schedules')[0].id });
    expect(open(job)).toEqual([]);
  });

  it('says that the owner did not write it, unless it is a slash command', () => {
    const promptFor = (prompt) => {
      const job = new Scheduled();
      byAgent(job, 'WakeupRequested', { delaySeconds: 60, prompt });
      job.tick(1);
      return job.turn(job.sessionId).prompt;
    };
    expect(promptFor('Merge it')).toMatch(/The owner did not write this.*Merge it/s);
    expect(promptFor('/compact')).toBe('/compact');
  });
});

it('gives a running loop an instruction, which does not stand in later prompts', () => {
  const job = new Scheduled();
  job.add('First');
  job.do('LoopRequested');
  job.do('WakeupRequested', { delaySeconds: 60, prompt: 'See if CI is green' });
  job.tick(1);

  const intake = job.nextTurn();
  job.end(intake.sessionId);

  expect(intake).toMatchObject({ purpose: 'intake', prompt: expect.stringContaining('See if CI is green') });
  expect(job.nextTurn().prompt).not.toContain('See if CI is green');
});

it('neither starves a loop nor keeps it from finishing, however often it is due', () => {
  const job = new Scheduled();
  job.add('First');
  job.do('LoopRequested');
  job.cron('* * * * *');

  const turns = job.runLoop(({ taskId }) => {
    job.tick(2);
    job.tick(2);
    if (taskId) job.claim(taskId);
  });

  expect(turns.map(({ purpose }) => purpose)).toEqual(['work', 'intake', 'finalization']);
  expect(job.loop().state).toBe('completed');
});

it.each([
  ['* * * * * *', 'UTC', /^expression: give five fields/],
  ['@daily', 'UTC', /^expression: give five fields/],
  ['61 * * * *', 'UTC', /^expression: .*minute/],
  ['0 0 31 2 *', 'UTC', /^expression: that time never comes/],
  ['0 9 * * *', 'Paris', /^timeZone: /],
])('refuses the cron “%s” in %s', (expression, timeZone, detail) => {
  expect(new Job().try('CronRequested', { expression, timeZone, prompt: 'Look' }).detail).toMatch(detail);
});
