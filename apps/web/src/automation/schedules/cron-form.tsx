import { Autocomplete, Button, Group, TextInput } from '@mantine/core';
import type { NewCron } from '#events';
import { useAction } from '../../engine/api/use-action';
import { ActionForm } from '../../engine/controls/action-form';
import { InlineError } from '../../engine/controls/inline-error';
import { useDraft } from '../../engine/storage/use-draft';
import { cronInWords } from './cron-words';
import { PromptField } from './prompt-field';

const TIME_ZONES = Intl.supportedValuesOf('timeZone');
const BLANK = { expression: '', timeZone: new Intl.DateTimeFormat().resolvedOptions().timeZone, prompt: '' };

export function CronForm({ workspaceId }: { workspaceId: string }) {
  const [form, setForm] = useDraft(`cron.${workspaceId}`, BLANK);
  const edit = (change: Partial<typeof BLANK>) => setForm((before) => ({ ...before, ...change }));
  const add = useAction(async (write) => {
    const cron: NewCron = { ...form, expression: form.expression.trim(), timeZone: form.timeZone.trim() };
    await write('POST /workspaces/:id/crons', { id: workspaceId, body: cron });
    setForm((now) => (now === form ? BLANK : now));
  }, 'cron');

  return (
    <ActionForm action={add} gap="xs">
      <TextInput
        label="Cron expression"
        data-field="expression"
        placeholder="0 9 * * 1-5"
        description={cronInWords(form.expression) ?? 'Minute, hour, day of month, month, day of week.'}
        size="xs"
        required
        withAsterisk={false}
        spellCheck={false}
        autoCapitalize="none"
        styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
        value={form.expression}
        onChange={(event) => edit({ expression: event.currentTarget.value })}
      />
      <Autocomplete
        label="Time zone"
        data-field="timeZone"
        size="xs"
        required
        withAsterisk={false}
        data={TIME_ZONES}
        limit={8}
        value={form.timeZone}
        onChange={(timeZone) => edit({ timeZone })}
      />
      <PromptField
        label="Message to repeat"
        placeholder="Triage the new issues."
        value={form.prompt}
        onChange={(prompt) => edit({ prompt })}
      />
      <InlineError error={add.error} />
      <Group>
        <Button type="submit" variant="default" loading={add.isPending}>
          Add the cron
        </Button>
      </Group>
    </ActionForm>
  );
}
