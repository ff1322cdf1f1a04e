import { useEffect, useState } from 'react';

/** On unmounting, gives the focus back to what had it. Mantine does so only for what stays mounted. */
export function useReturnFocus(): void {
  const [opener] = useState(document.activeElement);
  useEffect(
    () => () => {
      if (opener instanceof HTMLElement) opener.focus();
    },
    [opener],
  );
}
