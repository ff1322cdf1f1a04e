import { Anchor } from '@mantine/core';
import { Link, useMatch } from '@tanstack/react-router';
import type { ReactNode } from 'react';

interface Props {
  sessionId: string;
  /** The tab of the workspace's side panel to open beside it. */
  panel?: string;
  children: ReactNode;
}

/** An embed keeps to its one conversation, so from there it opens a new tab. */
export function SessionLink({ sessionId, panel, children }: Props) {
  const embedded = useMatch({ from: '/embed/$sessionId', shouldThrow: false });
  return (
    <Anchor
      inherit
      target={embedded && '_blank'}
      renderRoot={(props) => (
        <Link to="/sessions/$sessionId" params={{ sessionId }} search={{ panel }} {...props} />
      )}
    >
      {children}
    </Anchor>
  );
}
