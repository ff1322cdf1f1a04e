import { Spoiler } from '@mantine/core';
import { IconEyeCheck, IconSubtask, type Icon } from '@tabler/icons-react';
import type { ReturnKind, TranscriptEntry } from '#events';
import { Markdown } from '../../engine/markdown/markdown';
import { SessionLink } from '../../core/sessions/session-link';
import type { CardFor } from '../../core/transcript/entry';
import classes from './returns.module.css';

const FOLDED_HEIGHT = 220;

const REPORTERS: Record<ReturnKind, { name: string; link: string; icon: Icon }> = {
  review: { name: 'Review report', link: 'Open the full review', icon: IconEyeCheck },
  crew: { name: 'Sub-agent report', link: 'Open the sub-agent', icon: IconSubtask },
};

interface Reporter {
  feature: ReturnKind;
  id: string;
}

const isReporter = (origin: TranscriptEntry['origin']): origin is Reporter =>
  Object.hasOwn(REPORTERS, origin?.feature ?? '');

interface Props {
  from: Reporter;
  /** A heading, a blank line and the report. */
  text: string;
  open: boolean;
  onToggle: () => void;
}

export const reportCardFor: CardFor = ({ origin, text }, fold) =>
  isReporter(origin) ? <ReportCard {...fold} from={origin} text={text} /> : null;

function ReportCard({ from, text, open, onToggle }: Props) {
  const { name, link, icon: Glyph } = REPORTERS[from.feature];
  const [heading, ...paragraphs] = text.split('\n\n');
  const report = paragraphs.join('\n\n');
  return (
    <section aria-label={name} className={classes.card}>
      <header className={classes.head}>
        <Glyph size={16} />
        <div>
          <strong>{heading}</strong>
          <SessionLink sessionId={from.id}>{link}</SessionLink>
        </div>
      </header>
      {report && (
        <div className={classes.report}>
          <Spoiler
            maxHeight={FOLDED_HEIGHT}
            transitionDuration={0}
            showLabel="Show more"
            hideLabel="Show less"
            expanded={open}
            onExpandedChange={onToggle}
            classNames={{ control: classes.more }}
          >
            <Markdown text={report} />
          </Spoiler>
        </div>
      )}
    </section>
  );
}
