import { LIMITS, type CommentView } from '#events';

/** The line of a diff that a comment is about. */
export type Spot = Pick<CommentView, 'path' | 'side' | 'line' | 'quote'>;

export const quoteOf = (text: string): string => text.slice(0, LIMITS.quote).toWellFormed();

export const nameOf = ({ side, line }: Pick<Spot, 'side' | 'line'>): string =>
  `${side === 'old' ? 'old line' : 'line'} ${line}`;
