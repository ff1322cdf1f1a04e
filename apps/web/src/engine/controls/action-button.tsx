import { Button, Loader, type ButtonProps } from '@mantine/core';
import type { Action } from '../api/use-action';
import { useReadOnlyReason } from './writes';

interface Props extends ButtonProps {
  action: Action;
  /** For Stop and Cancel, which can be pressed again while they are pending. */
  repeatable?: boolean;
}

export function ActionButton({ action, repeatable = false, leftSection, ...button }: Props) {
  const readOnlyReason = useReadOnlyReason();
  return (
    <Button
      variant="default"
      flex="none"
      aria-busy={action.isPending}
      loading={action.isPending && !repeatable}
      leftSection={action.isPending && repeatable ? <Loader size={12} color="gray" /> : leftSection}
      onClick={() => action.mutate()}
      {...button}
      disabled={button.disabled || readOnlyReason !== null}
    />
  );
}
