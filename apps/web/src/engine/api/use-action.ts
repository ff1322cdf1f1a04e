import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { useState } from 'react';
import { addressOf } from '#events';
import { tabStore } from '../storage/stores';
import { refreshAll } from './refresh';
import { isUnanswered, request } from './request';
import type { Answer, Input, WriteRoute } from './routes';

const RETRY_DELAYS_MS = [400, 800, 1600];

export type Write = <Key extends WriteRoute>(route: Key, ...input: Input<Key>) => Promise<Answer<Key>>;

export type Action<Given = void> = UseMutationResult<void, Error, Given>;

/** Not `randomUUID`, which browsers withhold from plain HTTP off loopback. */
export const newKey = (): string => crypto.getRandomValues(new BigUint64Array(2)).join('-');

/** Not the mutation's own retry, which would build the request anew from a page that has since changed. */
async function withRetries<Result>(send: () => Promise<Result>): Promise<Result> {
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

/** For a caller that keeps the idempotency key itself. */
export const writerWith =
  (key: string): Write =>
  (route, ...[input]) =>
    withRetries(() => request(route, input, { key }));

/** A request keeps its idempotency key until it has a verdict, so repeating it cannot act twice. */
function writerFor(control: string): Write {
  return async (route, ...given) => {
    const [input] = given;
    const { method, path } = addressOf(route, input ?? {});
    const slot = `reprise.unanswered.${JSON.stringify([control, method, path, input?.body])}`;
    const key = tabStore.getItem(slot) ?? newKey();
    tabStore.setItem(slot, key);
    try {
      const answer = await writerWith(key)(route, ...given);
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
export function useAction<Given = void>(
  perform: (write: Write, given: Given) => Promise<unknown>,
  name?: string,
): Action<Given> {
  const [instance] = useState(newKey);
  return useMutation({
    mutationFn: async (given: Given) => {
      await perform(writerFor(name ?? instance), given);
    },
    onSuccess: refreshAll,
  });
}
