import { Group, Loader, Text } from '@mantine/core';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import type { SessionChange, SessionView } from '#events';
import { useReadOnlyReason } from '../../engine/controls/writes';
import { useAction } from '../../engine/api/use-action';
import { spend } from '../../engine/controls/amounts';
import { isEnter } from '../../engine/controls/enter';
import { InlineError } from '../../engine/controls/inline-error';
import { ContextMeter } from '../../core/sessions/context-meter';
import { StatusLabel } from '../../core/sessions/status';
import classes from './conversation.module.css';

export function ConversationHeader({ session, children }: { session: SessionView; children: ReactNode }) {
  const [edited, setEdited] = useState<string | null>(null);
  const readOnlyReason = useReadOnlyReason();
  const rename = useAction((write, change: SessionChange) =>
    write('PATCH /sessions/:id', { id: session.id, body: change }),
  );

  const save = () => {
    if (!edited?.trim() || edited === session.title) setEdited(null);
    else if (!rename.isPending) rename.mutate({ title: edited }, { onSuccess: () => setEdited(null) });
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (isEnter(event)) save();
    if (event.key === 'Escape') setEdited(null);
  };

  return (
    <header className={classes.header}>
      <Group gap={12} wrap="nowrap">
        <input
          aria-label="Session title"
          className={classes.title}
          value={edited ?? session.title}
          onChange={(event) => setEdited(event.currentTarget.value)}
          readOnly={readOnlyReason !== null}
          onBlur={save}
          onKeyDown={onKeyDown}
        />
        {rename.isPending && <Loader size={12} color="gray" />}
        <Text size="xs" c="dimmed" className={classes.spend}>
          {spend(session.usage)}
        </Text>
        {session.context && <ContextMeter {...session.context} />}
        <StatusLabel session={session} />
        <div className={classes.controls}>{children}</div>
      </Group>
      {edited !== null && <InlineError error={rename.error} />}
    </header>
  );
}
