import { Button, Group, TextInput } from '@mantine/core';
import { IconClock, IconFolderQuestion } from '@tabler/icons-react';
import type { FolderProblem, WorkspaceMove, WorkspaceView } from '#events';
import { useAction } from '../../engine/api/use-action';
import { ActionForm } from '../../engine/controls/action-form';
import { InlineError } from '../../engine/controls/inline-error';
import { Notice } from '../../engine/controls/notice';
import { Sentence } from '../../engine/controls/sentence';
import { Writes } from '../../engine/controls/writes';
import { useDraft } from '../../engine/storage/use-draft';

interface Props {
  workspace: WorkspaceView;
  problem: FolderProblem;
}

const BLANK = { path: '', dir: '' };

export function FolderProblemNotice({ workspace, problem }: Props) {
  const title = <Sentence text={problem.detail} />;
  if (problem.code === 'folder_taken') return <Notice tone="warning" icon={IconClock} title={title} />;
  return (
    <Notice tone="danger" icon={IconFolderQuestion} title={title}>
      <Writes ownerOnly>
        <MoveForm key={problem.code} workspace={workspace} problem={problem} />
      </Writes>
    </Notice>
  );
}

/** Reprise knows where its own home is, so that needs no field. */
function fieldFor({ workspace, problem }: Props): { name: keyof WorkspaceMove; label: string } | undefined {
  if (problem.code === 'home_moved') return undefined;
  if (problem.code === 'repository_missing') return { name: 'path', label: 'New path of the repository' };
  return { name: workspace.isolation === 'none' ? 'path' : 'dir', label: 'New path of the folder' };
}

function MoveForm(props: Props) {
  const { id } = props.workspace;
  const field = fieldFor(props);
  const [typed, setTyped] = useDraft(`move.${id}`, BLANK);
  const move = useAction(async (write) => {
    await write('POST /workspaces/:id/move', {
      id,
      body: field ? { [field.name]: typed[field.name].trim() } : {},
    });
    setTyped(BLANK);
  }, 'move');

  return (
    <ActionForm action={move} gap="xs">
      <Group gap="xs" align="flex-end">
        {field && (
          <TextInput
            label={field.label}
            data-field="path"
            size="xs"
            flex="1 1 220px"
            required
            withAsterisk={false}
            spellCheck={false}
            value={typed[field.name]}
            onChange={(event) => setTyped({ ...BLANK, [field.name]: event.currentTarget.value })}
          />
        )}
        <Button type="submit" variant="default" loading={move.isPending}>
          {field ? 'Use this path' : 'Use it there'}
        </Button>
      </Group>
      <InlineError error={move.error} />
    </ActionForm>
  );
}
