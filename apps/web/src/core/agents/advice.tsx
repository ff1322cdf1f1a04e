import { ActionIcon } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import { IconCheck, IconCopy } from '@tabler/icons-react';
import { InlineError } from '../../engine/controls/inline-error';
import { named } from '../../engine/controls/named';
import { Sentence } from '../../engine/controls/sentence';

const NOT_COPIED = new Error('The browser would not copy it. Select it and copy it yourself.');

/** A sentence from the server, with a button that copies its command. */
export function Advice({ text }: { text: string }) {
  const clipboard = useClipboard();
  const command = /`([^`]+)`/.exec(text)?.[1];
  return (
    <>
      <Sentence text={text} />
      {command && (
        <ActionIcon
          size="sm"
          ml={4}
          my={-12}
          style={{ verticalAlign: 'middle' }}
          {...named(clipboard.copied ? 'Copied' : `Copy ${command}`)}
          onClick={() => clipboard.copy(command)}
        >
          {clipboard.copied ? <IconCheck size={13} color="var(--success)" /> : <IconCopy size={13} />}
        </ActionIcon>
      )}
      <InlineError error={clipboard.error && NOT_COPIED} />
    </>
  );
}
