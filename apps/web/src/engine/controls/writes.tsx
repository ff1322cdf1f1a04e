import type { ReactNode } from 'react';
import { useRole } from '../api/role';

/** Why the token may not write, as a clause. Null if it may. */
export function useReadOnlyReason(ownerOnly = false): string | null {
  const role = useRole();
  if (role === 'viewer') return 'a viewer can only read';
  return ownerOnly && role !== 'owner' ? 'only the owner can do this' : null;
}

/** Disables every control within it for a token that may not write. The server has the last word. */
export function Writes({ ownerOnly, children }: { ownerOnly?: boolean; children: ReactNode }) {
  const readOnlyReason = useReadOnlyReason(ownerOnly);
  if (!readOnlyReason) return children;
  return (
    <fieldset
      disabled
      role="presentation"
      title={`Unavailable: ${readOnlyReason}`}
      style={{ display: 'contents' }}
    >
      {children}
    </fieldset>
  );
}
