/** A megabyte of what makes a careless parser quadratic, which would take hours and hit the test's time-out. */
export const FLOODS = [
  '[',
  ']',
  '[]',
  '[OPTION:',
  '[OPTION: a | ',
  '[OPTION: a]\n',
  '*',
  ' ',
  '`',
  '\n',
  '#',
  'Stage 1',
  ' x\n',
].map((unit) => [JSON.stringify(unit), unit.repeat(2 ** 20 / unit.length)]);
