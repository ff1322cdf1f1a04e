import { Button, Group, Text, TextInput } from '@mantine/core';
import type { TaskClaim, TaskView } from '#events';
import { useAction } from '../../engine/api/use-action';
import { ActionForm } from '../../engine/controls/action-form';
import { InlineError } from '../../engine/controls/inline-error';
import { useDraft } from '../../engine/storage/use-draft';

const BLANK = { method: '', summary: '' };

export function VerificationForm({ task, onCancel }: { task: TaskView; onCancel: () => void }) {
  const [form, setForm] = useDraft(`verification.${task.id}`, BLANK);
  const claim = useAction(async (write) => {
    const body: TaskClaim = { verification: { ...form, checks: [{ name: form.method, status: 'passed' }] } };
    await write('POST /workspaces/:id/tasks/:taskId/done', { id: task.workspaceId, taskId: task.id, body });
    setForm(BLANK);
  });

  return (
    <ActionForm action={claim} gap="xs">
      <Text size="xs" c="dimmed">
        The loop is on, so say how you know that this is done.
      </Text>
      <TextInput
        label="How you checked it"
        data-field="method"
        placeholder="Tried it in the browser"
        size="xs"
        required
        withAsterisk={false}
        autoFocus
        value={form.method}
        onChange={(event) => setForm({ ...form, method: event.currentTarget.value })}
      />
      <TextInput
        label="What you saw"
        data-field="summary"
        size="xs"
        required
        withAsterisk={false}
        value={form.summary}
        onChange={(event) => setForm({ ...form, summary: event.currentTarget.value })}
      />
      <InlineError error={claim.error} />
      <Group gap={6}>
        <Button type="submit" loading={claim.isPending}>
          It passed: mark done
        </Button>
        <Button variant="default" onClick={onCancel}>
          Cancel
        </Button>
      </Group>
    </ActionForm>
  );
}
