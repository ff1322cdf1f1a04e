import { Button, Radio, Stack, Text } from '@mantine/core';
import { IconArrowBackUp, IconArrowForwardUp } from '@tabler/icons-react';
import { useState } from 'react';
import type { CheckpointView, Rewind, WorkspaceView } from '#events';
import { Writes } from '../../engine/controls/writes';
import { problemOf } from '../../engine/api/request';
import { Output } from '../../engine/controls/output';
import type { DetailedProblem } from '../../engine/api/routes';
import { useAction } from '../../engine/api/use-action';
import { ActionButton } from '../../engine/controls/action-button';
import { OperationDialog } from '../git/operation-dialog';
import { Refusal } from '../git/refusal';

interface Props {
  workspace: WorkspaceView;
  turn: CheckpointView;
}

/** The refusals that list files, and that `force` overrules. */
function questionIn(error: unknown): DetailedProblem | null {
  const problem = problemOf(error);
  return problem?.code === 'later_work' || problem?.code === 'unsaved_files' ? problem : null;
}

const Files = ({ of }: { of: DetailedProblem }) => <Output text={of.files?.join('\n') ?? ''} />;

export function RewindButton({ workspace, turn }: Props) {
  const [open, setOpen] = useState(false);
  const [to, setTo] = useState<NonNullable<Rewind['to']>>('after');
  const [question, setQuestion] = useState<DetailedProblem | null>(null);
  return (
    <>
      <Writes ownerOnly>
        <Button
          variant="default"
          flex="none"
          leftSection={<IconArrowBackUp size={14} />}
          onClick={() => setOpen(true)}
        >
          Rewind…
        </Button>
      </Writes>
      {open && (
        <OperationDialog
          title="Rewind the files"
          verb={question ? 'Rewind the rest' : 'Rewind'}
          send={(write) =>
            write('POST /workspaces/:id/rewind', {
              id: workspace.id,
              body: { turnId: turn.turnId, to, force: question !== null },
            }).catch((error: unknown) => {
              setQuestion(questionIn(error));
              throw error;
            })
          }
          onClose={() => {
            setOpen(false);
            setQuestion(null);
          }}
        >
          <Text size="sm" c="dimmed" lineClamp={2}>
            “{turn.label}”
          </Text>
          <Radio.Group aria-label="Rewind to" value={to} onChange={setTo}>
            <Stack gap={8}>
              <Radio value="after" label="As this turn left them" />
              <Radio value="before" label="As they were before this turn" />
            </Stack>
          </Radio.Group>
          <Text size="sm">
            Only files change: the conversation, the commits and ignored files stay as they are. The files are
            saved first, so you can undo this.
          </Text>
          {question && <Files of={question} />}
        </OperationDialog>
      )}
    </>
  );
}

export function UndoRewind({ workspace: { id, undoWouldRedo } }: Pick<Props, 'workspace'>) {
  const [question, setQuestion] = useState<DetailedProblem | null>(null);
  const verb = undoWouldRedo ? 'Redo' : 'Undo';
  const undo = useAction((write) =>
    write('POST /workspaces/:id/rewind/undo', { id }).catch((error: unknown) => {
      if (!questionIn(error)) throw error;
      setQuestion(questionIn(error));
    }),
  );
  return (
    <Writes ownerOnly>
      <ActionButton action={undo} leftSection={<IconArrowForwardUp size={14} />}>
        {verb} the rewind
      </ActionButton>
      <Refusal error={undo.error} />
      {question && (
        <OperationDialog
          title={`${verb} the rewind?`}
          verb={`${verb} anyway`}
          send={(write) => write('POST /workspaces/:id/rewind/undo', { id, body: { force: true } })}
          onClose={() => setQuestion(null)}
        >
          <Text size="sm">{question.detail}</Text>
          <Files of={question} />
          <Text size="sm">The files are saved first, so you can take this back too.</Text>
        </OperationDialog>
      )}
    </Writes>
  );
}
