import { Button, Text } from '@mantine/core';
import { useMemo, useState } from 'react';
import type { FileDiff } from '#events';
import { diffLines } from './diff-lines';
import classes from './diff.module.css';
import { useShortPath } from './folder';

const LINES_AT_ONCE = 500;

export function Diff({ diff }: { diff: FileDiff }) {
  const short = useShortPath();
  const lines = useMemo(() => diffLines(diff), [diff]);
  const [shown, setShown] = useState(LINES_AT_ONCE);
  const total = (mark: string) => lines.filter((line) => line.startsWith(mark)).length;

  return (
    <figure className={classes.diff}>
      <figcaption>
        <Text inherit truncate="start" title={diff.path}>
          <bdi>{short(diff.path)}</bdi>
        </Text>
        <Text inherit c="var(--success)" ml="auto">
          +{total('+')}
        </Text>
        <Text inherit c="var(--danger)">
          −{total('-')}
        </Text>
      </figcaption>
      <div tabIndex={0} className={classes.lines}>
        {lines.slice(0, shown).map((line, index) => (
          <div key={index} data-mark={line.charAt(0)}>
            {line.slice(1)}
          </div>
        ))}
        {lines.length > shown && (
          <Button variant="subtle" fullWidth onClick={() => setShown(shown + LINES_AT_ONCE)}>
            Show more lines
          </Button>
        )}
      </div>
    </figure>
  );
}
