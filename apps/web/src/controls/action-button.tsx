import { Button, Loader, type ButtonProps } from '@mantine/core';
import { useHindrance } from '../access/writes';
import type { Action } from '../api/use-action';

interface Props extends ButtonProps {
  action: Action;
  /** For Stop and Cancel, which can be pressed again while they are pending. */
  insistent?: boolean;
}

export function ActionButton({ action, insistent = false, leftSection, ...button }: Props) {
  const hindrance = useHindrance();
  return (
    <Button
      variant="default"
      flex="none"
      aria-busy={action.isPending}
      loading={action.isPending && !insistent}
      leftSection={action.isPending && insistent ? <Loader size={12} color="gray" /> : leftSection}
      onClick={() => action.mutate()}
      {...button}
      disabled={button.disabled || hindrance !== null}
    />
  );
}
