import type { Offer } from '#events';
import { useDraft, type Draft } from '../../engine/storage/use-draft';

const NONE: string[] = [];

export const wordingOf = (picks: string[]): string => picks.join(', ');

export interface Picks {
  picked: string[];
  /** What would be picked with this option among it. */
  including: (option: string) => string[];
  pick: (options: string[]) => void;
}

/** The chips that are picked. Their labels end the draft, after whatever the owner typed. */
export function usePicks(sessionId: string, offer: Offer | null, [text, setText]: Draft<string>): Picks {
  const [remembered, remember] = useDraft(`picks.${sessionId}`, NONE);
  const picked = offer && text.endsWith(wordingOf(remembered)) ? remembered : NONE;

  return {
    picked,
    including: (option) =>
      offer?.pick === 'many'
        ? offer.options.filter((other) => other === option || picked.includes(other))
        : [option],
    pick(options) {
      const before = wordingOf(picked);
      remember(options.length > 0 ? options : NONE);
      setText((current) => {
        const typed = before && current.endsWith(before) ? current.slice(0, -before.length) : current;
        return [typed.trimEnd(), wordingOf(options)].filter(Boolean).join(' ');
      });
    },
  };
}
