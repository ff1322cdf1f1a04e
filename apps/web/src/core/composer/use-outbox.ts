import { useSyncExternalStore } from 'react';
import type { NewMessage } from '#events';
import type { Write } from '../../engine/api/use-action';
import { onChange } from '../../engine/storage/changes';
import { useWorkspaceId } from '../workspaces/in-workspace';
import { Outbox, type Deliver, type Outgoing } from './outbox';

export type Sender = ReturnType<typeof useOutbox>;

export const toSession =
  (id: string): Deliver =>
  (write, { message }) =>
    write('POST /sessions/:id/messages', { id, body: message });

export function useOutbox(name: string, deliver: Deliver) {
  const outbox = Outbox.named(name, useWorkspaceId());
  const messages = useSyncExternalStore(onChange, () => outbox.messages);
  const status = useSyncExternalStore(onChange, () => outbox.status);
  return {
    messages,
    isSending: status === 'sending',
    error: messages.length > 0 && status instanceof Error ? status : null,
    /** Without a message, it only tries again. */
    send(message?: NewMessage) {
      if (message) outbox.add(message);
      void outbox.flush(deliver);
    },
    takeBack: (outgoing: Outgoing) => outbox.takeBack(outgoing),
  };
}

/** For a composer whose first message opens a session. Those that are sent meanwhile move on to that session. */
export function useOpeningOutbox(
  name: string,
  open: (write: Write, message: NewMessage) => Promise<string>,
): Sender {
  const workspaceId = useWorkspaceId();
  return useOutbox(name, async (write, first) => {
    const sessionId = await open(write, first.message);
    const [from, to] = [Outbox.named(name, workspaceId), Outbox.named(sessionId, workspaceId)];
    to.messages = from.messages.filter(({ key }) => key !== first.key);
    from.messages = [];
    void to.flush(toSession(sessionId));
  });
}
