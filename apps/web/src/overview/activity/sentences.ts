import type { NewsItem, NewsKind } from '#events';
import type { Tone } from '../../engine/theme/tone';

/** The part in braces is the link, and `%` stands for the subject. `#` is the count. */
interface Wording {
  one: string;
  many?: string;
  tone: Tone;
  /** The tab of the workspace that the link opens. */
  panel?: string;
}

const WORDINGS: Record<NewsKind, Wording> = {
  loop_completed: {
    one: '{The loop} completed.',
    many: '{The loop} completed # times.',
    tone: 'success',
    panel: 'tasks',
  },
  loop_blocked: {
    one: '{The loop} was blocked.',
    many: '{The loop} was blocked # times.',
    tone: 'danger',
    panel: 'tasks',
  },
  setup_failed: { one: '{Setup} failed.', many: '{Setup} failed # times.', tone: 'danger' },
  merged: { one: '{The branch} was merged into %.', tone: 'success', panel: 'changes' },
  ci_failed: { one: '{CI} failed: %.', many: '{CI} failed # times, most recently %.', tone: 'danger' },
  changes_requested: { one: 'A reviewer asked for changes to {the pull request}.', tone: 'warning' },
  pull_request_approved: { one: '{The pull request} was approved.', tone: 'success' },
  pull_request_opened: { one: '{Pull request %} was opened.', tone: 'success', panel: 'changes' },
  plan_completed: {
    one: 'The plan {“%”} was completed.',
    many: '# plans were completed, most recently {“%”}.',
    tone: 'success',
  },
  stage_failed: {
    one: 'The stage {“%”} failed.',
    many: 'Stages failed # times, most recently {“%”}.',
    tone: 'danger',
  },
  plan_proposed: {
    one: 'The agent proposed the plan {“%”}.',
    many: 'The agent proposed # plans, most recently {“%”}.',
    tone: 'accent',
  },
  review_approved: {
    one: '{A review} approved the work.',
    many: '{# reviews} approved the work.',
    tone: 'success',
  },
  review_rejected: {
    one: '{A review} asked for changes.',
    many: '{# reviews} asked for changes.',
    tone: 'warning',
  },
  task_done: {
    one: 'The task {“%”} was done.',
    many: '{# tasks} were done, most recently “%”.',
    tone: 'success',
    panel: 'tasks',
  },
  turn_cut: {
    one: '{“%”} was interrupted.',
    many: '# turns were interrupted, most recently in {“%”}.',
    tone: 'danger',
  },
  turn_completed: {
    one: 'The agent finished a turn in {“%”}.',
    many: 'Agents finished # turns, most recently in {“%”}.',
    tone: 'quiet',
  },
};

export function sentenceOf({ kind, count, subject }: NewsItem) {
  const { one, many = one, tone, panel } = WORDINGS[kind];
  const [before, link, after] = (count === 1 ? one : many)
    .split(/[{}]/)
    .map((part) => part.replace(/[#%]/g, (mark) => (mark === '#' ? String(count) : subject)));
  return { before, link, after, tone, panel };
}
