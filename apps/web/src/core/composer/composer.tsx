import { ActionIcon, Group } from '@mantine/core';
import { IconArrowUp } from '@tabler/icons-react';
import { lazy, Suspense, type ReactNode } from 'react';
import type { NewMessage } from '#events';
import { useReadOnlyReason, Writes } from '../../engine/controls/writes';
import { InlineError } from '../../engine/controls/inline-error';
import type { Draft } from '../../engine/storage/use-draft';
import { AttachButton } from '../images/attach-button';
import { useFileDrop } from '../images/use-file-drop';
import { messageOf, type Images } from '../images/use-images';
import { MessageBox } from '../suggestions/message-box';
import classes from './composer.module.css';
import { Unsent, withUnsent } from './unsent';
import type { Sender } from './use-outbox';

const AttachedImages = lazy(async () => ({
  default: (await import('../images/attached-images')).AttachedImages,
}));

interface Props {
  draft: Draft<string>;
  /** Given where a message can carry images. */
  images?: Images;
  /** Given where a message goes to an agent as it is, and so can be one of its slash commands. */
  agent?: string;
  outbox: Sender;
  /** The plan stage on screen, which lets a typed "go" approve that one and no other. */
  gate?: string | null;
  placeholder: string;
  autoFocus?: boolean;
  /** The controls beside the Send button. */
  children: ReactNode;
}

export function Composer(props: Props) {
  const { draft, images, agent, outbox, gate, placeholder, autoFocus, children } = props;
  const [text, setText] = draft;
  const readOnlyReason = useReadOnlyReason();
  const drop = useFileDrop(readOnlyReason ? undefined : images?.attach);
  const hasImages = Boolean(images?.ids.length || images?.isUploading);
  const isReady = (text.trim() !== '' || hasImages) && !images?.isUploading;
  const canRetry = outbox.messages.length > 0 && !outbox.isSending;
  function submit(): void {
    if (!isReady) return canRetry ? outbox.send() : undefined;
    outbox.send({ ...messageOf(text, images?.ids ?? []), gate });
    setText('');
    images?.remove(images.ids);
  }
  function takeBack({ text: unsent, imageIds = [] }: NewMessage): void {
    setText(withUnsent(unsent));
    images?.restore(imageIds);
  }

  return (
    <>
      <Writes>
        <div className={classes.composer} {...drop}>
          {outbox.messages.length > 0 && <Unsent outbox={outbox} onEdit={takeBack} />}
          <Suspense>
            {images && (hasImages || images.refused.length > 0) && <AttachedImages images={images} />}
          </Suspense>
          <Group gap={6} wrap="nowrap" align="flex-start">
            <MessageBox
              text={text}
              agent={agent}
              autoFocus={autoFocus}
              placeholder={readOnlyReason ? `You cannot write here: ${readOnlyReason}.` : placeholder}
              onType={setText}
              onEnter={submit}
              onPaste={(event) => images?.attach(event.clipboardData.files)}
            />
            {images?.accepted && <AttachButton images={images} />}
          </Group>
          <Group gap={6}>
            {children}
            <ActionIcon
              aria-label="Send"
              variant="filled"
              color="accent"
              size={30}
              ml="auto"
              disabled={!isReady && !canRetry}
              onClick={submit}
            >
              <IconArrowUp size={16} />
            </ActionIcon>
          </Group>
        </div>
      </Writes>
      <InlineError error={images?.error ?? null} />
      <InlineError error={outbox.error} />
    </>
  );
}
