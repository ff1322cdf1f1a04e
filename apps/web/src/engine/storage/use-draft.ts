import { use, useRef, useState } from 'react';
import { originStore } from './stores';
import { DraftOwner, noteOwner } from './draft-owners';

export type Draft<Value> = readonly [Value, (change: Value | ((current: Value) => Value)) => void];

/** State that outlives a reload. Each change is stored at once, even after the component has gone. */
export function useDraft<Value extends string | object>(name: string, blank: Value): Draft<Value> {
  const key = `reprise.draft.${name}`;
  const ownerId = use(DraftOwner);
  const [value, setValue] = useState(() => {
    const stored = originStore.getItem(key);
    return stored === null ? blank : (JSON.parse(stored) as Value);
  });
  const latest = useRef(value);

  return [
    value,
    (change) => {
      latest.current = typeof change === 'function' ? change(latest.current) : change;
      setValue(latest.current);
      if (latest.current === blank) originStore.removeItem(key);
      else originStore.setItem(key, JSON.stringify(latest.current));
      noteOwner(key, latest.current === blank ? null : ownerId);
    },
  ];
}

/** Clears a draft that was sent, but for what was typed while it was on its way. */
export const withoutSent =
  (sent: string) =>
  (current: string): string =>
    current.startsWith(sent) ? current.slice(sent.length) : current;
