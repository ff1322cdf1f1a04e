import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { useState } from 'react';
import { tabStore } from '../storage/stores';
import { refreshAll } from './refresh';
import { isUnanswered, request, type Method } from './request';

const RETRY_DELAYS_MS = [400, 800, 1600];

type Write = <Answer>(method: Exclude<Method, 'GET'>, path: string, body?: object) => Promise<Answer>;

export type Action<Input = void> = UseMutationResult<unknown, Error, Input>;

/** Not `randomUUID`, which browsers withhold from plain HTTP off loopback. */
export const newKey = (): string => crypto.getRandomValues(new BigUint64Array(2)).join('-');

/** Not the mutation's own retry, which would build the request anew from a page that has since changed. */
async function withRetries<Answer>(send: () => Promise<Answer>): Promise<Answer> {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await send();
    } catch (error) {
      if (!isUnanswered(error)) throw error;
      await new Promise((resolve) => setTimeout(resolve, delay));
    }
  }
  return send();
}

/** A request keeps its idempotency key until it has a verdict, so repeating it cannot act twice. */
function writerFor(control: string): Write {
  return async <Answer>(method: Method, path: string, body?: object) => {
    const slot = `reprise.unanswered.${JSON.stringify([control, method, path, body])}`;
    const key = tabStore.getItem(slot) ?? newKey();
    tabStore.setItem(slot, key);
    try {
      const answer = await withRetries(() => request<Answer>(method, path, { body, key }));
      tabStore.removeItem(slot);
      return answer;
    } catch (error) {
      if (!isUnanswered(error)) tabStore.removeItem(slot);
      throw error;
    }
  };
}

/**
 * What one control does. It is pending until its result is on screen, and repeats a request whose answer
 * was lost. A control whose draft outlives a reload gives a `name`, so that its keys do too.
 */
export function useAction<Input = void>(
  perform: (write: Write, input: Input) => Promise<unknown>,
  name?: string,
): Action<Input> {
  const [instance] = useState(newKey);
  return useMutation({
    mutationFn: (input: Input) => perform(writerFor(name ?? instance), input),
    onSuccess: refreshAll,
  });
}
