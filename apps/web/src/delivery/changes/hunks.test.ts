import { expect, it } from 'vitest';
import { hunksOf, pairsOf } from './hunks';

const PATCH = `diff --git a/a.sql b/a.sql
--- a/a.sql
+++ b/a.sql
@@ -5,4 +5,3 @@ select
 kept\r
--- a remark
-second
+changed
 also kept
@@ -20 +19,2 @@
-last
\\ No newline at end of file
+last
+more
`;

it('numbers the lines of both versions, and counts those between hunks', () => {
  const hunks = hunksOf(PATCH);
  expect(hunks.map(({ skipped }) => skipped)).toEqual([4, 11]);
  expect(hunks[0]?.lines.map((line) => [line.old, line.new, line.text])).toEqual([
    [5, 5, 'kept'],
    [6, undefined, '-- a remark'],
    [7, undefined, 'second'],
    [undefined, 6, 'changed'],
    [8, 7, 'also kept'],
  ]);
  expect(hunks[1]?.lines[0]?.endsWithoutNewline).toBe(true);
});

it('sets a removed line beside the one that replaces it', () => {
  const pairs = hunksOf(PATCH).flatMap(({ lines }) => pairsOf(lines));
  expect(pairs.map((pair) => pair.map((line) => line?.text))).toEqual([
    ['kept', 'kept'],
    ['-- a remark', 'changed'],
    ['second', undefined],
    ['also kept', 'also kept'],
    ['last', 'last'],
    [undefined, 'more'],
  ]);
});
