import { Group } from '@mantine/core';
import { useRef, type MouseEvent } from 'react';
import type { NewMessage, Offer } from '#events';
import { useAction } from '../../engine/api/use-action';
import { Chip } from '../../engine/controls/chip';
import { InlineError } from '../../engine/controls/inline-error';
import { wordingOf, type Picks } from './use-picks';

interface Props {
  sessionId: string;
  offer: Offer | null;
  picks: Picks;
}

/** These chips only ever write a message, whatever their labels. */
export function OfferChips({ sessionId, offer, picks: { picked, including, pick } }: Props) {
  const send = useAction(async (write, options: string[]) => {
    const message: NewMessage = { text: wordingOf(options), gate: null };
    await write('POST /sessions/:id/messages', { id: sessionId, body: message });
    pick([]);
  });
  const sendWith = (option: string) => {
    if (!send.isPending) send.mutate(including(option));
  };
  const toggle = (option: string) =>
    pick(picked.includes(option) ? picked.filter((other) => other !== option) : including(option));

  // A double click that began on something else, which this chip has since replaced, sends nothing.
  const clicked = useRef<EventTarget>(null);
  const onClick = (option: string, { detail: clicks, currentTarget: chip }: MouseEvent) => {
    if (clicks <= 1) toggle(option);
    else if (clicked.current === chip) sendWith(option);
    clicked.current = clicks <= 1 ? chip : null;
  };

  if (!offer) return null;
  return (
    <>
      <Group role="group" aria-label={offer.pick === 'many' ? 'Pick any' : 'Pick one'} gap={6}>
        {offer.options.map((option) => (
          <Chip
            key={option}
            label={option}
            aria-pressed={picked.includes(option)}
            pending={send.isPending && send.variables.includes(option)}
            onClick={(event) => onClick(option, event)}
            onSend={() => sendWith(option)}
          />
        ))}
      </Group>
      <InlineError error={send.error} />
    </>
  );
}
