import { Group } from '@mantine/core';
import type { NewMessage, Offer } from '#events';
import { sessionPath } from '../api/queries';
import { useAction } from '../api/use-action';
import { Chip } from '../controls/chip';
import { InlineError } from '../controls/inline-error';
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
    await write('POST', `${sessionPath(sessionId)}/messages`, message);
    pick([]);
  });
  const sendWith = (option: string) => {
    if (!send.isPending) send.mutate(including(option));
  };
  const toggle = (option: string) =>
    pick(picked.includes(option) ? picked.filter((other) => other !== option) : including(option));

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
            onClick={({ detail: clicks }) => (clicks <= 1 ? toggle(option) : sendWith(option))}
            onSend={() => sendWith(option)}
          />
        ))}
      </Group>
      <InlineError error={send.error} />
    </>
  );
}
