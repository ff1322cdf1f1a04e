import { describe, expect, it } from 'vitest';
import { LIMITS } from '../../engine/limits.js';
import { readTaskList, readTaskText } from './read-list.js';

const titles = (text: string) => readTaskList(text).map(({ title }) => title);

describe('reading a task list', () => {
  it.each([
    ['a checklist', '- [ ] One\n- [ ] Two\n'],
    ['boxes typed loosely', '-[] One\n[  ]Two'],
    ['bullets', '* One\n+ Two'],
    ['numbers', '1. One\n2) [ ] Two'],
    ['a word processor’s list', '•\tOne\n☐\u00A0Two'],
    ['plain lines', '\nOne  \n\n Two\n\n'],
    ['a file from Windows', '\uFEFF- One\r\n- Two\r\n'],
    ['lines that end in CR', 'One\rTwo\r'],
    ['a list that is indented as a whole', '    - One\n    - Two'],
    ['a list indented under a label', 'To do:\n  - One\nLater:\n  - Two'],
    ['ticked and empty items', '- [x] Done\n  Its note\n- [ ] One\n- [ X ] Done\n- [ ]\n✅ Done\n- [ ] Two'],
    ['open boxes under a ticked one', '- [x] Done\n  - [ ] One\n  - [x] Done\n  - [ ] Two'],
    ['headings and rules', 'Plan\n====\n\n## Now\nOne\n* * *\nTwo\n---'],
    ['front matter', '---\ntags:\n- work\n---\n- One\n- Two'],
    ['items in a comment', '- One\n<!--\n- Not now\n-->\n<!-- Nor this -->\n- Two'],
    ['items in code', '````\n```\n- Example\n````\n- One\n- Two'],
  ])('finds the open tasks in %s', (_, text) => {
    expect(titles(text)).toEqual(['One', 'Two']);
  });

  it.each([
    '#12 is flaky',
    '-v prints nothing',
    '1.5 is rounded',
    '[x](x.md) is dead',
    '[FINAL] Ship',
    '```a``` b',
  ])('takes “%s” as it stands', (title) => {
    expect(titles(`${title}\nNext`)).toEqual([title, 'Next']);
    expect(titles(`- ${title}\n- Next`)).toEqual([title, 'Next']);
  });

  it('makes what is under a task its description, with its shape kept', () => {
    const description = '- first\n  - second\n\n```sh\n# run it\n```';
    const indented = description.replace(/^/gm, '\t');
    const tasks = [
      { line: 1, title: 'One', description },
      { line: 8, title: 'Two', description: '' },
    ];
    expect(readTaskList(`- [ ] One\n${indented}\n- [ ] Two`)).toEqual(tasks);
    expect(readTaskList(`One\n${indented}\nTwo`)).toEqual(tasks);
  });

  it('keeps the rest of a wrapped item, and names the prose that it leaves out', () => {
    expect(readTaskText('# Plan\nFor Friday.\n\n- One that\nwraps\n\nThanks.')).toEqual({
      tasks: [{ line: 4, title: 'One that', description: 'wraps' }],
      prose: [2, 7],
    });
  });

  // A pattern that backtracks would not get through these within the runner's time-out.
  it.each([' ', '- ', '-', '`', '[', '<!--', '\n'])(
    'gets through the largest body, filled with %j',
    (filler) => {
      const filled = filler.repeat(LIMITS.bodyBytes / filler.length);
      expect(titles(`- One\n\n${filled}?\n\n[${filled}?`)[0]).toBe('One');
    },
  );
});
