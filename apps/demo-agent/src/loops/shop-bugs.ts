import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The bugs in the sample repository of `reprise up --demo`. */
export const BUGS = [
  {
    module: 'subtotal',
    title: 'Count quantities in the subtotal',
    cause: 'Each line is added once, whatever its quantity.',
    wrong: 'sum + line.cents,',
    right: 'sum + line.cents * line.quantity,',
  },
  {
    module: 'discount',
    title: 'Keep a discounted price from going negative',
    cause: 'A coupon is subtracted in full, even when it is worth more than the price.',
    wrong: '=> cents - coupon',
    right: '=> Math.max(0, cents - coupon)',
  },
  {
    module: 'tax',
    title: 'Round tax to the nearest cent',
    cause: 'The tax is always rounded down, so 199.8 cents become 199.',
    wrong: 'Math.floor',
    right: 'Math.round',
  },
  {
    module: 'shipping',
    title: 'Ship an order of exactly $50 for free',
    cause: 'The comparison leaves out the threshold itself.',
    wrong: 'cents > 5000',
    right: 'cents >= 5000',
  },
  {
    module: 'price',
    title: 'Show prices with two decimals',
    cause: 'The amount is printed as a plain number, which drops a trailing zero.',
    wrong: "'$' + cents / 100",
    right: "'$' + (cents / 100).toFixed(2)",
  },
];
export type Bug = (typeof BUGS)[number];

export const sourceOf = ({ module }: Bug): string => `src/${module}.js`;
export const testOf = ({ module }: Bug): string => `test/${module}.test.js`;

const holds = (file: string, text: string) => existsSync(file) && readFileSync(file, 'utf8').includes(text);

export const isShop = (cwd: string): boolean => holds(join(cwd, 'package.json'), '"name": "corner-shop"');

export const bugsLeftIn = (cwd: string): Bug[] =>
  BUGS.filter((bug) => holds(join(cwd, sourceOf(bug)), bug.wrong));
