import { Loader, UnstyledButton } from '@mantine/core';
import { IconArrowUp } from '@tabler/icons-react';
import type { ComponentProps } from 'react';
import { Writes } from './writes';
import classes from './chip.module.css';
import { named } from './named';

interface Props extends Omit<ComponentProps<'button'>, 'ref' | 'children'> {
  label: string;
  pending: boolean;
  onSend: () => void;
}

/** A choice with an arrow that sends it. Further props go to the button that bears the label. */
export function Chip({ label, pending, onSend, ...button }: Props) {
  return (
    <Writes>
      <span className={classes.chip} aria-busy={pending}>
        <UnstyledButton className={classes.label} data-double-click {...button}>
          {label}
        </UnstyledButton>
        <UnstyledButton className={classes.arrow} {...named(`Send ${label}`)} onClick={onSend}>
          {pending ? <Loader size={12} color="currentColor" /> : <IconArrowUp size={13} />}
        </UnstyledButton>
      </span>
    </Writes>
  );
}
