const manifest = { name: 'corner-shop', private: true, type: 'module', scripts: { test: 'node --test' } };

const README = `# Corner shop

The checkout arithmetic of a small web shop. Amounts are whole cents.

Run the tests with \`npm test\`. Five of them fail, one for each bug in \`src/\`.
`;

/** Each module has one bug, and one test that shows it. */
const MODULES = [
  {
    name: 'subtotal',
    source: '(lines) => lines.reduce((sum, line) => sum + line.cents, 0)',
    behaviour: 'counts each line as often as its quantity',
    call: 'subtotal([{ cents: 250, quantity: 3 }])',
    expected: '750',
  },
  {
    name: 'discount',
    source: '(cents, coupon) => cents - coupon',
    behaviour: 'never makes a price negative',
    call: 'discount(400, 500)',
    expected: '0',
  },
  {
    name: 'tax',
    source: '(cents, percent) => Math.floor((cents * percent) / 100)',
    behaviour: 'rounds to the nearest cent',
    call: 'tax(999, 20)',
    expected: '200',
  },
  {
    name: 'shipping',
    source: '(cents) => (cents > 5000 ? 0 : 495)',
    behaviour: 'is free from exactly 50 dollars',
    call: 'shipping(5000)',
    expected: '0',
  },
  {
    name: 'price',
    source: "(cents) => '$' + cents / 100",
    behaviour: 'always shows two decimals',
    call: 'price(1250)',
    expected: "'$12.50'",
  },
];

const testOf = ({ name, behaviour, call, expected }: (typeof MODULES)[number]) =>
  `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ${name} } from '../src/${name}.js';

test('${name} ${behaviour}', () => {
  assert.equal(${call}, ${expected});
});
`;

export const SAMPLE_FILES: [path: string, text: string][] = [
  ['README.md', README],
  ['package.json', `${JSON.stringify(manifest, null, 2)}\n`],
  ...MODULES.flatMap((module): [string, string][] => [
    [`src/${module.name}.js`, `export const ${module.name} = ${module.source};\n`],
    [`test/${module.name}.test.js`, testOf(module)],
  ]),
];
