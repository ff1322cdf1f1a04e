import type { KeyboardEvent, MouseEvent } from 'react';

/**
 * Makes a button act once for each gesture. By the second click of a double click, or the repeat of a held
 * key, the button in that place may stand for something that the owner has not yet seen.
 */
export const oncePerGesture = (act: () => void) => ({
  onClick: ({ detail: clicks }: MouseEvent) => {
    if (clicks <= 1) act();
  },
  onKeyDown: (event: KeyboardEvent) => {
    if (event.repeat && event.key === 'Enter') event.preventDefault();
  },
});
