import { Button, Group, Text, Textarea } from '@mantine/core';
import type { Action } from '../../engine/api/use-action';
import { ActionForm } from '../../engine/controls/action-form';
import { submitOnEnter } from '../../engine/controls/enter';
import { InlineError } from '../../engine/controls/inline-error';

interface Props {
  action: Action;
  verb: string;
  text: string;
  onChange: (text: string) => void;
  onCancel: () => void;
}

/** A form is also mounted when it is scrolled back into sight, and must not then pull the page along. */
const focusInPlace = (field: HTMLTextAreaElement | null) => field?.focus({ preventScroll: true });

export function CommentForm({ action, verb, text, onChange, onCancel }: Props) {
  return (
    <ActionForm action={action} gap={8}>
      <Textarea
        ref={focusInPlace}
        aria-label="Comment"
        placeholder="What should the agent change here?"
        autosize
        minRows={2}
        maxRows={10}
        value={text}
        onChange={(event) => onChange(event.currentTarget.value)}
        onKeyDown={(event) => (event.key === 'Escape' ? onCancel() : submitOnEnter(event))}
      />
      <InlineError error={action.error} />
      <Group gap={6} justify="flex-end">
        <Text size="xs" c="dimmed" mr="auto" visibleFrom="sm">
          It waits here until you send it.
        </Text>
        <Button variant="default" onClick={onCancel}>
          Cancel
        </Button>
        <Button type="submit" loading={action.isPending} disabled={!text.trim()}>
          {verb}
        </Button>
      </Group>
    </ActionForm>
  );
}
