import { Text } from '@mantine/core';
import { IconCircleCheck, IconCircleDashed, IconCircleMinus, IconCircleX } from '@tabler/icons-react';
import type { ForgeCheck } from '#events';
import { FirstFew } from '../../engine/controls/first-few';
import { ForgeLink } from './forge-link';
import classes from './pull-requests.module.css';

const LOOKS = {
  pending: { tone: 'warning', Glyph: IconCircleDashed },
  passed: { tone: 'success', Glyph: IconCircleCheck },
  failed: { tone: 'danger', Glyph: IconCircleX },
  skipped: { tone: 'quiet', Glyph: IconCircleMinus },
} as const;

/** Those that failed come first. */
export function Checks({ checks }: { checks: ForgeCheck[] }) {
  return (
    <div role="group" aria-label="Checks" className={classes.checks}>
      <FirstFew items={checks} few={6} nouns="checks">
        {({ name, status, url }) => {
          const { tone, Glyph } = LOOKS[status];
          return (
            <span key={name} data-tone={tone} className={classes.check}>
              <Glyph size={14} />
              {url ? <ForgeLink href={url}>{name}</ForgeLink> : name}{' '}
              <Text component="span" inherit c="dimmed">
                {status}
              </Text>
            </span>
          );
        }}
      </FirstFew>
    </div>
  );
}
