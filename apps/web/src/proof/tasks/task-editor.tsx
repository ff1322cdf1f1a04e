import { Button, Checkbox, Group, MultiSelect, Textarea, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { TaskChange, TaskView } from '#events';
import { useAction } from '../../engine/api/use-action';
import { ActionForm } from '../../engine/controls/action-form';
import { InlineError } from '../../engine/controls/inline-error';
import { Writes } from '../../engine/controls/writes';
import type { Draft } from '../../engine/storage/use-draft';
import { tasksQuery } from './queries';

interface Props {
  task: TaskView;
  /** Only the fields that were touched, so that saving undoes nothing that an agent did meanwhile. */
  draft: Draft<TaskChange>;
  onDone: () => void;
}

export function TaskEditor({ task, draft: [edits, setEdits], onDone }: Props) {
  const { title, description, check, isAcceptanceCriterion, dependsOn } = { ...task, ...edits };
  const tasks = useQuery(tasksQuery(task.workspaceId)).data ?? [];
  const edit = (more: TaskChange) => setEdits({ ...edits, ...more });
  const save = useAction(async (write) => {
    await write('PATCH /workspaces/:id/tasks/:taskId', {
      id: task.workspaceId,
      taskId: task.id,
      body: edits,
    });
    onDone();
  });

  return (
    <ActionForm action={save} gap="xs">
      <TextInput
        label="Title"
        data-field="title"
        size="xs"
        value={title}
        onChange={(event) => edit({ title: event.currentTarget.value })}
      />
      <Textarea
        label="Description"
        data-field="description"
        size="xs"
        autosize
        minRows={2}
        maxRows={10}
        value={description}
        onChange={(event) => edit({ description: event.currentTarget.value })}
      />
      <MultiSelect
        label="Depends on"
        data-field="dependsOn"
        size="xs"
        searchable
        limit={50}
        data={tasks.flatMap(({ id, title: label, role }) =>
          id !== task.id && role === 'work' ? { value: id, label } : [],
        )}
        value={dependsOn}
        onChange={(ids) => edit({ dependsOn: ids })}
      />
      <Writes ownerOnly>
        <TextInput
          label="Its own check"
          data-field="check"
          description="A command that must pass for this task to be done."
          descriptionProps={{ fz: 11 }}
          placeholder="None"
          size="xs"
          spellCheck={false}
          autoCapitalize="none"
          value={check ?? ''}
          onChange={({ currentTarget: { value } }) => edit({ check: value.trim() ? value : null })}
        />
      </Writes>
      <Checkbox
        label="Acceptance criterion"
        size="xs"
        checked={isAcceptanceCriterion}
        onChange={(event) => edit({ isAcceptanceCriterion: event.currentTarget.checked })}
      />
      <InlineError error={save.error} />
      <Group gap={6}>
        <Button type="submit" loading={save.isPending}>
          Save
        </Button>
        <Button variant="default" onClick={onDone}>
          Cancel
        </Button>
      </Group>
    </ActionForm>
  );
}
