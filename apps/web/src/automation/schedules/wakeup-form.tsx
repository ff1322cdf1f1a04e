import { Button, Group, Select, TextInput } from '@mantine/core';
import { LIMITS, type NewWakeup } from '#events';
import { useAction } from '../../engine/api/use-action';
import { ActionForm } from '../../engine/controls/action-form';
import { InlineError } from '../../engine/controls/inline-error';
import { useDraft } from '../../engine/storage/use-draft';
import { PromptField } from './prompt-field';

const SECONDS = { minutes: 60, hours: 3600, days: 86_400 };
type Unit = keyof typeof SECONDS;

const BLANK: { amount: string; unit: Unit; prompt: string } = { amount: '30', unit: 'minutes', prompt: '' };

/** A workspace has one wake-up, so a second `replaces` it. */
export function WakeupForm({ workspaceId, replaces }: { workspaceId: string; replaces: boolean }) {
  const [form, setForm] = useDraft(`wakeup.${workspaceId}`, BLANK);
  const edit = (change: Partial<typeof BLANK>) => setForm((before) => ({ ...before, ...change }));
  const set = useAction(async (write) => {
    const wakeup: NewWakeup = { delaySeconds: Number(form.amount) * SECONDS[form.unit], prompt: form.prompt };
    await write('POST /workspaces/:id/wakeup', { id: workspaceId, body: wakeup });
    setForm((now) => (now === form ? BLANK : now));
  }, 'wakeup');

  return (
    <ActionForm action={set} gap="xs">
      <Group gap="xs" grow>
        <TextInput
          label="In"
          data-field="delaySeconds"
          type="number"
          size="xs"
          required
          withAsterisk={false}
          min={0}
          max={LIMITS.wakeupSeconds / SECONDS[form.unit]}
          step="any"
          value={form.amount}
          onChange={(event) => edit({ amount: event.currentTarget.value })}
        />
        <Select<Unit>
          label="Unit"
          size="xs"
          data={['minutes', 'hours', 'days']}
          value={form.unit}
          onChange={(unit) => unit && edit({ unit })}
        />
      </Group>
      <PromptField
        label="Message to send"
        placeholder="See whether the deploy went through."
        value={form.prompt}
        onChange={(prompt) => edit({ prompt })}
      />
      <InlineError error={set.error} />
      <Group>
        <Button type="submit" variant="default" loading={set.isPending}>
          {replaces ? 'Replace the wake-up' : 'Set the wake-up'}
        </Button>
      </Group>
    </ActionForm>
  );
}
