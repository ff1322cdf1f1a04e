import { useIsMutating, useMutation } from '@tanstack/react-query';
import { use, useRef } from 'react';
import type { NewMessage } from '#events';
import { refreshAll } from '../../engine/api/refresh';
import { isUnanswered } from '../../engine/api/request';
import { newKey, writerWith, type Write } from '../../engine/api/use-action';
import { DraftScope, useDraft } from '../../engine/storage/use-draft';

/** `key` is its idempotency key, so that neither a retry nor another tab can send it twice. */
export interface Outgoing {
  key: string;
  message: NewMessage;
}

export type Outbox = ReturnType<typeof useOutbox>;

const NONE: Outgoing[] = [];

/** Each outbox's sending, which a later message joins. */
const running = new Map<string, Promise<void>>();

/** Messages that the server has yet to confirm. They go one at a time, and one that fails holds up the rest. */
export function useOutbox(name: string, deliver: (write: Write, outgoing: Outgoing) => Promise<unknown>) {
  const [messages, setMessages, read] = useDraft(`outbox.${name}`, NONE);
  const id = `outbox.${name}${use(DraftScope)}`;
  const replace = (key: string, by: Outgoing[]) =>
    setMessages((now) => {
      const next = now.flatMap((each) => (each.key === key ? by : each));
      return next.length > 0 ? next : NONE;
    });

  async function sendAll(): Promise<void> {
    for (let [next] = read(); next; [next] = read()) {
      try {
        await deliver(writerWith(next.key), next);
      } catch (error) {
        // The server would answer the same key with the same refusal.
        if (!isUnanswered(error)) replace(next.key, [{ ...next, key: newKey() }]);
        throw error;
      }
      replace(next.key, []);
      void refreshAll();
    }
  }
  function start(): Promise<void> {
    const run = sendAll().finally(() => running.delete(id));
    running.set(id, run);
    return run;
  }
  const flush = useMutation({ mutationKey: [id], mutationFn: () => running.get(id) ?? start() });
  // Not `flush.isPending`, since the sending goes on while the user visits another page and comes back.
  const isSending = useIsMutating({ mutationKey: [id] }) > 0;

  return {
    messages,
    isSending,
    error: messages.length > 0 ? flush.error : null,
    /** Without a message, it only tries again. */
    send(message?: NewMessage) {
      if (message) setMessages((now) => [...now, { key: newKey(), message }]);
      flush.mutate();
    },
    remove: (key: string) => replace(key, []),
  };
}

/** For a composer whose first message opens a session. What is sent before the page changes follows it there. */
export function useOpeningOutbox(
  name: string,
  open: (write: Write, message: NewMessage) => Promise<string>,
): Outbox {
  const opened = useRef<string>(undefined);
  return useOutbox(name, async (write, { message }) => {
    if (opened.current) await write('POST /sessions/:id/messages', { id: opened.current, body: message });
    else opened.current = await open(write, message);
  });
}
