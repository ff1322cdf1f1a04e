import { UnstyledButton } from '@mantine/core';
import { IconChevronDown } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import classes from './first-few.module.css';

interface Props<Item> {
  items: Item[];
  few: number;
  /** What the items are, in the plural. */
  nouns: string;
  children: (item: Item) => ReactNode;
}

/** A row for each of the first few items, and for the others on request. */
export function FirstFew<Item>({ items, few, nouns, children }: Props<Item>) {
  const [whole, setWhole] = useState(false);
  // The button would take the room of the one row that it hides.
  if (items.length <= few + 1) return items.map(children);
  return (
    <>
      {items.slice(0, whole ? undefined : few).map(children)}
      <UnstyledButton className={classes.more} aria-expanded={whole} onClick={() => setWhole(!whole)}>
        {whole ? 'Show fewer' : `Show ${items.length - few} more ${nouns}`}
        <IconChevronDown size={13} />
      </UnstyledButton>
    </>
  );
}
