import { Button, Checkbox, Group, Text, Textarea } from '@mantine/core';
import { useNavigate } from '@tanstack/react-router';
import type { NewReview, WorkspaceView } from '#events';
import { useAction } from '../../engine/api/use-action';
import { ActionForm } from '../../engine/controls/action-form';
import { Dialog } from '../../engine/controls/dialog';
import { InlineError } from '../../engine/controls/inline-error';
import { useDraft } from '../../engine/storage/use-draft';
import { useTitle } from '../../core/sessions/use-title';
import { ReviewerFields } from './reviewer-fields';

const BLANK: NewReview = {};
const BECOME_DEFAULTS = 'The agent, model and effort above become the workspace’s defaults.';

interface Props {
  workspace: WorkspaceView;
  onClose: () => void;
}

export function ReviewDialog({ workspace, onClose }: Props) {
  const { id, host, baseBranch, authorSessionId } = workspace;
  const navigate = useNavigate();
  const [draft, setDraft] = useDraft(`review.${id}`, BLANK);
  const edit = (change: NewReview) => setDraft((before) => ({ ...before, ...change }));
  const { settings, instructions = '' } = draft;
  const returnToSession = authorSessionId !== null && (draft.returnToSession ?? true);

  const start = useAction(async (write) => {
    const review: NewReview = { settings, instructions: instructions.trim() || undefined, returnToSession };
    const session = await write('POST /workspaces/:id/reviews', { id, body: review });
    setDraft(BLANK);
    await navigate({ to: '/sessions/$sessionId', params: { sessionId: session.id }, search: true });
  }, 'review');

  return (
    <Dialog title="Ask for a review" onClose={onClose}>
      <ActionForm action={start}>
        <Text size="sm" c="dimmed">
          A new session reads the changes{baseBranch && ` against ${baseBranch}`}, uncommitted ones included.
        </Text>
        <ReviewerFields
          host={host}
          defaults={workspace.settings}
          chosen={settings ?? {}}
          onChange={(chosen) => edit({ settings: chosen })}
        />
        <Textarea
          label="Instructions"
          data-field="instructions"
          placeholder="Anything to look at closely? (optional)"
          data-autofocus
          autosize
          minRows={3}
          maxRows={10}
          value={instructions}
          onChange={(event) => edit({ instructions: event.currentTarget.value })}
          onKeyDown={({ key, metaKey, ctrlKey, currentTarget }) => {
            if (key === 'Enter' && (metaKey || ctrlKey)) currentTarget.form?.requestSubmit();
          }}
        />
        {authorSessionId === null ? (
          <Text size="xs" c="dimmed">
            There is no session to send the report to. {BECOME_DEFAULTS}
          </Text>
        ) : (
          <ReturnChoice
            sessionId={authorSessionId}
            checked={returnToSession}
            onChange={(checked) => edit({ returnToSession: checked })}
          />
        )}
        <InlineError error={start.error} />
        <Group justify="flex-end" gap={8}>
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" loading={start.isPending}>
            Start the review
          </Button>
        </Group>
      </ActionForm>
    </Dialog>
  );
}

interface ReturnProps {
  sessionId: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

function ReturnChoice({ sessionId, checked, onChange }: ReturnProps) {
  const title = useTitle(sessionId);
  return (
    <Checkbox
      label={`Send the report to ${title ? `“${title}”` : 'the current session'}`}
      description={
        checked
          ? 'Its agent checks the findings, then waits for you. The workspace’s defaults stay as they are.'
          : `The report stays in the review. ${BECOME_DEFAULTS}`
      }
      styles={{ label: { overflowWrap: 'anywhere' }, description: { lineHeight: 1.5 } }}
      checked={checked}
      onChange={(event) => onChange(event.currentTarget.checked)}
    />
  );
}
