import { Space } from '@mantine/core';
import { IconPlayerPlay, IconPlayerStopFilled } from '@tabler/icons-react';
import type { SessionView, SettingsChange } from '#events';
import { SettingsMenu } from '../agents/settings-menu';
import { sessionPath } from '../api/queries';
import { useAction } from '../api/use-action';
import { ActionButton } from '../controls/action-button';
import { InlineError } from '../controls/inline-error';
import { withoutSent, type Draft } from '../controls/use-draft';
import { useContinue, useStop } from '../sessions/turn-actions';
import { Composer } from './composer';

interface Props {
  session: SessionView;
  host: string | undefined;
  draft: Draft<string>;
}

export function SessionComposer({ session, host, draft }: Props) {
  const path = sessionPath(session.id);
  const [, setText] = draft;
  const send = useAction(async (write, text: string) => {
    await write('POST', `${path}/messages`, { text });
    setText(withoutSent(text));
  }, 'message');
  const choose = useAction((write, settings: SettingsChange) => write('PATCH', path, { settings }));
  const stop = useStop(session);
  const proceed = useContinue(session);

  const idle = session.status === 'idle';
  const busy = !idle && session.status !== 'interrupted';
  const settings = { ...session.settings, ...(choose.isPending && choose.variables) };

  return (
    <>
      <Composer draft={draft} send={send} placeholder={busy ? 'Queue a message…' : 'Message the agent…'}>
        <SettingsMenu host={host} value={settings} pending={choose.isPending} onChange={choose.mutate} />
        <Space flex={1} />
        {busy && (
          <ActionButton action={stop} insistent leftSection={<IconPlayerStopFilled size={12} />}>
            Stop
          </ActionButton>
        )}
        {idle && session.canContinue && (
          <ActionButton
            action={proceed}
            variant="subtle"
            color="gray"
            leftSection={<IconPlayerPlay size={12} />}
          >
            Continue
          </ActionButton>
        )}
      </Composer>
      <InlineError error={choose.error} />
      {busy && <InlineError error={stop.error} />}
      {idle && <InlineError error={proceed.error} />}
    </>
  );
}
