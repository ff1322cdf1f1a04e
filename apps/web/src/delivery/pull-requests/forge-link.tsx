import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';

export const ForgeLink = ({ href, children }: { href: string; children: ReactNode }) => (
  <Anchor inherit href={href} target="_blank" rel="noopener noreferrer" underline="always">
    {children}
  </Anchor>
);
