import { describe, expect, it } from 'vitest';
import { contractBreaks } from './contract/contract-breaks.js';
import { settingsBreaks } from './contract/settings-breaks.js';
import { FrozenRelease } from './frozen-release.js';
import { changesIn } from './home/answers.js';

const release = new FrozenRelease('1');
const released = release.contract();

/** What breaks when the value at this path of the contract, whose keys `|` separates, is replaced or removed. */
function breaksWith(path: string, value: unknown): string[] {
  const today = release.contract();
  const keys = path.split('|');
  const last = String(keys.pop());
  const parent: object = keys.reduce((object, key) => Reflect.get(object, key), today);
  if (value === undefined) Reflect.deleteProperty(parent, last);
  else Reflect.set(parent, last, typeof value === 'function' ? value(Reflect.get(parent, last)) : value);
  return contractBreaks(released, today);
}

const REMOVED = undefined;
const plus =
  (item: string) =>
  (list: string[] = []) => [...list, item];
const less = (item: string) => (list: string[]) => list.filter((each) => each !== item);

const TASKS = 'openapi|paths|/api/workspaces/{id}/tasks';
const BODY = `${TASKS}|post|requestBody|content|application/json|schema`;
const ANSWER = `${TASKS}|post|responses|201|content|application/json|schema`;
const PAGE = `${TASKS}|get|responses|200|content|application/json|schema`;
const dataOf = (type: string) => `asyncapi|components|messages|${type}|payload|properties|data`;
const TOOL = 'tools|create_task|inputSchema';

describe('the check of the contract', () => {
  it.each<[string, unknown, string]>([
    [`${TASKS}|post`, REMOVED, 'POST /api/workspaces/{id}/tasks is removed'],
    [`${TASKS}|post|responses|201`, REMOVED, '201(application/json) is removed'],
    [`${TASKS}|post|x-roles`, less('app'), 'role loses the value "app"'],
    ['openapi|paths|/api/events|get|parameters', [], 'query.after is removed'],
    ['openapi|paths|/api/events|get|parameters|0|required', true, 'becomes required'],
    ['openapi|paths|/api/events|get|parameters|0|schema|default', 7, 'has another default'],
    [`${BODY}|properties|key`, REMOVED, 'key is removed'],
    [`${BODY}|required`, plus('key'), 'key becomes required'],
    [`${BODY}|properties|title|maxLength`, 499, 'title has a tighter maxLength'],
    [`${BODY}|properties|sortOrder|minimum`, 1, 'sortOrder has a tighter minimum'],
    [`${BODY}|properties|description|pattern`, '^a', 'description has a tighter pattern'],
    [`${BODY}|properties|description|enum`, ['a'], 'description is limited to a list of values'],
    [`${BODY}|properties|role|enum`, less('work'), 'role loses the value "work"'],
    [`${BODY}|properties|key|type`, 'number', 'key changes its type'],
    [`${ANSWER}|properties|title`, REMOVED, 'title is removed'],
    [`${ANSWER}|required`, less('title'), 'title becomes optional'],
    [`${ANSWER}|properties|title|type`, ['string', 'null'], 'title changes its type'],
    [`${ANSWER}|properties|status|enum`, less('done'), 'status loses the value "done"'],
    [`${PAGE}|properties|items|items|properties|title`, REMOVED, 'items[].title is removed'],
    ['openapi|components|schemas|Problem|properties|detail', REMOVED, 'detail is removed'],
    ['asyncapi|components|messages|TaskRenamed', REMOVED, 'message TaskRenamed is removed'],
    [`${dataOf('TaskRenamed')}|properties|title`, REMOVED, 'data.title is removed'],
    [`${dataOf('TaskRenamed')}|required`, plus('reason'), 'data.reason becomes required'],
    [`${dataOf('TaskRenamed')}|required`, less('title'), 'data.title becomes optional'],
    [`${dataOf('TurnEnded')}|oneOf|1|properties|workedMs`, REMOVED, 'data.workedMs is removed'],
    [`${dataOf('ResumeAllRequested')}|required`, plus('crewMode'), 'data.crewMode becomes required'],
    [`${dataOf('ResumeAllRequested')}|properties|sessionIds|maxItems`, 10, 'has a tighter maxItems'],
    ['asyncapi|channels|TaskMarkedDone|address', 'other', 'reprise.requests.loop.TaskMarkedDone'],
    ['streams|REPRISE_EVENTS', REMOVED, 'stream REPRISE_EVENTS of reprise.events.> is removed'],
    ['tools|create_task', REMOVED, 'tool create_task is removed'],
    [`${TOOL}|properties|description`, REMOVED, 'description is removed'],
    [`${TOOL}|required`, plus('description'), 'description becomes required'],
    ['commands|reprise token list', REMOVED, 'reprise token list is removed'],
    ['commands|reprise run|properties|--check', REMOVED, '--check is removed'],
    ['commands|reprise run|required', plus('argument 1'), 'argument 1 becomes required'],
    ['commands|reprise up|properties|--detach|type', 'string', '--detach changes its type'],
    ['metrics|reprise_turns', REMOVED, 'gauge reprise_turns is removed'],
  ])('fails for a change to %s', (path, value, message) => {
    expect(breaksWith(path, value)).toContainEqual(expect.stringContaining(message));
  });

  it.each<[string, unknown]>([
    [`${TASKS}|put`, { responses: {} }],
    [`${BODY}|properties|lane`, { type: 'string' }],
    [`${BODY}|required`, less('title')],
    [`${BODY}|properties|title|maxLength`, REMOVED],
    [`${BODY}|properties|key|type`, ['string', 'null']],
    [`${ANSWER}|required`, plus('lane')],
    [`${ANSWER}|properties|status|enum`, plus('landed')],
    [`${dataOf('TaskRenamed')}|properties|reason`, { type: 'string' }],
    ['commands|reprise run|properties|--lanes', { type: 'string' }],
  ])('allows an addition to %s', (path, value) => {
    expect(breaksWith(path, value)).toEqual([]);
  });
});

it('fails for a setting that is gone, or whose value is refused', () => {
  const samples = {
    config: { gone: [1], maxRunningTurns: [1, 0] },
    environment: { REPRISE_GONE: ['1'], REPRISE_PORT: ['1', '0'] },
  };

  expect(settingsBreaks(samples).map((each) => each.split(':')[0])).toEqual([
    'gone is refused',
    'maxRunningTurns is refused',
    'REPRISE_GONE is ignored',
    'REPRISE_PORT is refused',
  ]);
});

it.each([
  [{ items: [{ id: 'a', note: null, added: 1 }] }, []],
  [{ items: [{ id: 'b', note: null }] }, ['body.items.0.id was "a", and is "b"']],
  [{ items: [{ id: 'a' }] }, ['body.items.0.note was null, and is undefined']],
  [{ items: [{ id: 'a', note: null }, {}] }, ['body.items.length was 1, and is 2']],
])('lets a frozen answer gain fields and nothing else: %j', (today, changes) => {
  expect(changesIn({ items: [{ id: 'a', note: null }] }, today, 'body')).toEqual(changes);
});
