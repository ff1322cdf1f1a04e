import { Button, Group, MultiSelect, Select, SimpleGrid, Text, TextInput } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import { IconCircleCheck } from '@tabler/icons-react';
import { useState } from 'react';
import type { CreatedToken, NewToken } from '#events';
import { useAction } from '../../engine/api/use-action';
import { ActionForm } from '../../engine/controls/action-form';
import { InlineError } from '../../engine/controls/inline-error';
import { Notice } from '../../engine/controls/notice';
import { Output } from '../../engine/controls/output';
import { asOptions } from '../workspaces/use-workspace-names';
import { ROLES } from './roles';

const BLANK: Required<NewToken> = { name: '', role: 'viewer', workspaceIds: [] };
const ROLE_OPTIONS = (['viewer', 'app', 'owner'] as const).map((value) => ({
  value,
  label: ROLES[value].label,
}));

export function NewTokenForm({ workspaces }: { workspaces: Map<string, string> }) {
  const [form, setForm] = useState(BLANK);
  const [created, setCreated] = useState<CreatedToken | null>(null);
  const { role } = form;
  const chosen = role === 'owner' ? [] : form.workspaceIds;
  const create = useAction(async (write) => {
    const body: NewToken = { name: form.name.trim(), role, workspaceIds: chosen.length ? chosen : undefined };
    setCreated(await write('POST /tokens', { body }));
    setForm(BLANK);
  });

  if (created) return <Secret created={created} onDone={() => setCreated(null)} />;
  return (
    <ActionForm action={create} gap="sm">
      <SimpleGrid cols={{ base: 1, sm: 3 }} spacing="sm">
        <TextInput
          label="Name"
          data-field="name"
          placeholder="ci"
          value={form.name}
          onChange={(event) => setForm({ ...form, name: event.currentTarget.value })}
        />
        <Select
          label="Role"
          data={ROLE_OPTIONS}
          value={role}
          onChange={(value) => setForm({ ...form, role: value ?? role })}
        />
        <MultiSelect
          label="Workspaces"
          data-field="workspaceIds"
          searchable
          disabled={role === 'owner'}
          placeholder={chosen.length ? undefined : role === 'app' ? 'At least one' : 'All workspaces'}
          nothingFoundMessage="No such workspace"
          data={asOptions(workspaces)}
          value={chosen}
          onChange={(workspaceIds) => setForm({ ...form, workspaceIds })}
        />
      </SimpleGrid>
      <Group gap="sm" justify="space-between" wrap="nowrap">
        <Text size="xs" c="dimmed">
          {ROLES[role].meaning}
        </Text>
        <Button type="submit" flex="none" disabled={!form.name.trim()} loading={create.isPending}>
          Create token
        </Button>
      </Group>
      <InlineError error={create.error} />
    </ActionForm>
  );
}

function Secret({ created, onDone }: { created: CreatedToken; onDone: () => void }) {
  const clipboard = useClipboard();
  return (
    <section aria-label="New token">
      <Notice
        tone="success"
        icon={IconCircleCheck}
        title={`Copy the token for ${created.name} now. It is shown only this once.`}
      >
        <Output text={created.token} />
        <Group gap={6}>
          <Button autoFocus onClick={() => clipboard.copy(created.token)}>
            {clipboard.copied ? 'Copied' : 'Copy'}
          </Button>
          <Button variant="default" onClick={onDone}>
            Done
          </Button>
        </Group>
        <InlineError
          error={
            clipboard.error && new Error('The browser would not copy it. Select it and copy it yourself.')
          }
        />
      </Notice>
    </section>
  );
}
