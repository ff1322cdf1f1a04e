import type { NewMessage } from '#events';
import { isUnanswered } from '../../engine/api/request';
import { useAction, type Action } from '../../engine/api/use-action';
import { useDraft, withoutSent, type Draft } from '../../engine/storage/use-draft';
import { messageOf, type Images } from '../images/use-images';

const NONE: NewMessage = { text: '' };

const saysTheSame = (one: NewMessage, other: NewMessage) =>
  one.text === other.text && one.imageIds?.join() === other.imageIds?.join();

/** Sends the draft with the gate on screen, which lets a typed "go" approve that stage and no other. */
export function useSend(
  sessionId: string,
  gate: string | null,
  [, setText]: Draft<string>,
  images: Images,
): Action<string> {
  // Sending again after a lost answer repeats the same request, even if another gate has opened since.
  const [unanswered, setUnanswered] = useDraft(`unanswered.${sessionId}`, NONE);
  return useAction(async (write, text: string) => {
    const drafted = { ...messageOf(text, images.ids), gate };
    const message = saysTheSame(unanswered, drafted) ? unanswered : drafted;
    setUnanswered(message);
    try {
      await write('POST /sessions/:id/messages', { id: sessionId, body: message });
    } catch (error) {
      if (!isUnanswered(error)) setUnanswered(NONE);
      throw error;
    }
    setUnanswered(NONE);
    setText(withoutSent(text));
    images.remove(images.ids);
  }, 'message');
}
