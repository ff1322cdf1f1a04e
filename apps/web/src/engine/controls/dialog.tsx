import { Modal, type ModalProps } from '@mantine/core';
import classes from './dialog.module.css';
import { useReturnFocus } from './use-return-focus';

/** Open for as long as it is mounted. */
export function Dialog(props: Omit<ModalProps, 'opened' | 'classNames'>) {
  useReturnFocus();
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
