import { Group, Text } from '@mantine/core';
import { IconAlertTriangle, IconCircleCheck, IconClock } from '@tabler/icons-react';
import type { LandingView, WorkspaceView } from '#events';
import { useAction } from '../../engine/api/use-action';
import { ActionButton } from '../../engine/controls/action-button';
import { InlineError } from '../../engine/controls/inline-error';
import { Notice } from '../../engine/controls/notice';
import { Output } from '../../engine/controls/output';
import { Writes } from '../../engine/controls/writes';
import { ArchiveButton } from '../git/archive-button';

const headlineOf = ({ status, into, landed, rounds }: LandingView) =>
  ({
    queued: `Queued for ${into}.`,
    checking: `Checking the branch, merged with ${into}.`,
    fixing: `Back with its agent, round ${rounds}.`,
    landed: `Landed on ${into} as ${landed?.to.slice(0, 7)}.`,
    failed: `The branch could not land on ${into}.`,
  })[status];

export function LandingNotice({ workspace, landing }: { workspace: WorkspaceView; landing: LandingView }) {
  const { id, status: standing } = workspace;
  const withdraw = useAction((write) => write('DELETE /workspaces/:id/landing', { id }));
  const again = useAction((write) =>
    write('POST /workspaces/:id/land', { id, body: { squash: landing.squash } }),
  );
  const { status, needsOwner, detail, files, output } = landing;
  const [tone, icon] =
    status === 'landed'
      ? (['success', IconCircleCheck] as const)
      : needsOwner
        ? ([status === 'failed' ? 'danger' : 'warning', IconAlertTriangle] as const)
        : (['accent', IconClock] as const);
  return (
    <section aria-label="Landing">
      <Notice
        tone={tone}
        icon={icon}
        title={
          <>
            <Text span inherit fw={500}>
              {headlineOf(landing)}
            </Text>{' '}
            {detail}
          </>
        }
        action={
          status === 'landed' ? (
            standing === 'ready' && <ArchiveButton workspace={workspace} />
          ) : (
            <Writes ownerOnly>
              <Group gap={6} wrap="nowrap">
                {status === 'failed' && <ActionButton action={again}>Land again</ActionButton>}
                <ActionButton action={withdraw}>Withdraw</ActionButton>
              </Group>
            </Writes>
          )
        }
      >
        {files.length > 0 && <Output text={files.join('\n')} />}
        {output && <Output text={output} />}
        <InlineError error={withdraw.error ?? again.error} />
      </Notice>
    </section>
  );
}
