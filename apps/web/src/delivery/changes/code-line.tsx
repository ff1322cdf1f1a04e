import { memo, type KeyboardEvent } from 'react';
import { nameOf, quoteOf, type Spot } from '../comments/spot';
import classes from './diff.module.css';
import { useLanguage } from './grammars';
import { piecesOf } from './highlight';
import type { Line } from './hunks';

const SHOWN_LENGTH = 2000;

interface Props {
  path: string;
  line: Line;
  /** Its half of a split view. */
  half?: 'old' | 'new';
  /** Tab stops once in each hunk. The arrow keys go from line to line. */
  tabStop: boolean;
  onComment: ((spot: Spot, opener: HTMLElement) => void) | null;
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const { key, currentTarget: from } = event;
  const step = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[key];
  if (!step) return;
  event.preventDefault();
  const across = key === 'ArrowLeft' || key === 'ArrowRight';
  const otherHalf = from.dataset.half === 'old' ? 'new' : 'old';
  const gutters = across
    ? from.closest('[data-index]')?.querySelectorAll<HTMLElement>('[data-half]')
    : document.querySelectorAll<HTMLElement>(`[data-half]:not([data-half=${otherHalf}])`);
  const all = [...(gutters ?? [])];
  all[all.indexOf(from) + step]?.focus();
}

export const CodeLine = memo(function CodeLine({ path, line, half, tabStop, onComment }: Props) {
  const language = useLanguage(path);
  const side = line.mark === '-' ? 'old' : 'new';
  const spot = { path, side, line: line[side] ?? 1, quote: quoteOf(line.text) } as const;
  const hidden = line.text.length - SHOWN_LENGTH;

  return (
    <div className={classes.line} data-mark={line.mark}>
      <button
        type="button"
        aria-label={`Comment on ${nameOf(spot)}`}
        className={classes.gutter}
        data-half={half ?? 'both'}
        tabIndex={tabStop ? 0 : -1}
        disabled={!onComment}
        onClick={(event) => onComment?.(spot, event.currentTarget)}
        onKeyDown={moveFocus}
      >
        {half !== 'new' && <span data-number={line.old} />}
        {half !== 'old' && <span data-number={line.new} />}
      </button>
      <code className={classes.code} data-mark={line.mark}>
        {piecesOf(line, language).map(({ text, token, changed }, index) => (
          <span key={index} data-token={token} data-changed={changed || undefined}>
            {text.slice(0, SHOWN_LENGTH)}
          </span>
        ))}
        {hidden > 0 && <small>{hidden.toLocaleString()} more characters</small>}
        {line.endsWithoutNewline && <small>no newline at the end</small>}
      </code>
    </div>
  );
});
