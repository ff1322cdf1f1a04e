import { ActionIcon, Group, Textarea } from '@mantine/core';
import { IconArrowUp } from '@tabler/icons-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { useHindrance, Writes } from '../access/writes';
import type { Action } from '../api/use-action';
import { InlineError } from '../controls/inline-error';
import type { Draft } from '../controls/use-draft';
import classes from './conversation.module.css';

interface Props {
  draft: Draft<string>;
  send: Action<string>;
  placeholder: string;
  autoFocus?: boolean;
  /** The controls beside the Send button. */
  children: ReactNode;
}

export function Composer({ draft: [text, setText], send, placeholder, autoFocus, children }: Props) {
  const hindrance = useHindrance();
  const onItsWay = send.isPending && text.startsWith(send.variables);
  const submit = () => {
    if (text.trim() && !onItsWay) send.mutate(text);
  };
  const type = (typed: string) => {
    // A send is pending for a moment after it has emptied the box. The same words, typed then, are a new message.
    if (text === '' && send.isPending) send.reset();
    setText(typed);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    submit();
  };

  return (
    <>
      <Writes>
        <div className={classes.composer}>
          <Textarea
            aria-label="Message"
            variant="unstyled"
            size="md"
            autosize
            maxRows={10}
            autoFocus={autoFocus}
            placeholder={hindrance ? `You cannot write here: ${hindrance}.` : placeholder}
            value={text}
            onChange={(event) => type(event.currentTarget.value)}
            onKeyDown={onKeyDown}
          />
          <Group gap={6} wrap="nowrap">
            {children}
            <ActionIcon
              aria-label="Send"
              variant="filled"
              color="accent"
              size={30}
              disabled={!text.trim()}
              loading={onItsWay}
              onClick={submit}
            >
              <IconArrowUp size={16} />
            </ActionIcon>
          </Group>
        </div>
      </Writes>
      <InlineError error={send.error} />
    </>
  );
}
