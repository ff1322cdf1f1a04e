import type { ReactNode } from 'react';
import { useRole } from './caller';

/** Why the token may not write, as a clause. Null if it may. */
export function useHindrance(ownerOnly = false): string | null {
  const role = useRole();
  if (role === 'viewer') return 'a viewer can only read';
  return ownerOnly && role !== 'owner' ? 'only the owner can do this' : null;
}

/** Disables every control within it for a token that may not write. The server has the last word. */
export function Writes({ ownerOnly, children }: { ownerOnly?: boolean; children: ReactNode }) {
  const hindrance = useHindrance(ownerOnly);
  if (!hindrance) return children;
  return (
    <fieldset
      disabled
      role="presentation"
      title={`Unavailable: ${hindrance}`}
      style={{ display: 'contents' }}
    >
      {children}
    </fieldset>
  );
}
