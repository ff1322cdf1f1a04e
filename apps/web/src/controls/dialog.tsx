import { Modal, type ModalProps } from '@mantine/core';
import { useEffect, useState } from 'react';
import classes from './dialog.module.css';

/** Open for as long as it is mounted. Mantine returns the focus only from a modal that stays mounted. */
export function Dialog(props: Omit<ModalProps, 'opened' | 'classNames'>) {
  const [opener] = useState(document.activeElement);
  useEffect(
    () => () => {
      if (opener instanceof HTMLElement) opener.focus();
    },
    [opener],
  );
  return (
    <Modal
      opened
      size={560}
      padding="lg"
      radius="md"
      closeButtonProps={{ 'aria-label': 'Close' }}
      classNames={classes}
      {...props}
    />
  );
}
