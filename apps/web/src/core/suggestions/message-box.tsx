import { Textarea, type TextareaProps } from '@mantine/core';
import { lazy, Suspense, useId, useRef, useState, type KeyboardEvent } from 'react';
import { flushSync } from 'react-dom';
import { isComposing, isSendKey } from '../../engine/controls/enter';
import { useWorkspaceId } from '../workspaces/in-workspace';
import type { KeyHandler } from './suggestion-list';
import { triggerOf } from './trigger';

const SuggestionList = lazy(async () => ({ default: (await import('./suggestion-list')).SuggestionList }));

interface Props extends Pick<TextareaProps, 'autoFocus' | 'placeholder' | 'onPaste'> {
  text: string;
  /** Whose slash commands to suggest, if any. */
  agent: string | undefined;
  onType: (text: string) => void;
  onEnter: () => void;
}

/** A text box that is a combobox for as long as a command or a file is being named in it. */
export function MessageBox({ text, agent, onType, onEnter, ...textarea }: Props) {
  const workspaceId = useWorkspaceId();
  const listId = useId();
  const box = useRef<HTMLTextAreaElement>(null);
  const offerKey = useRef<KeyHandler>(null);
  const [activeId, setActiveId] = useState<string>();
  /** Where the last keystroke left the caret. Null once the caret or the focus has moved, or after Escape. */
  const [caret, setCaret] = useState<number | null>(null);
  const named = caret === null ? null : triggerOf(text.slice(0, caret));
  const trigger = named?.kind === 'command' && !agent ? null : named;

  const pick = (picked: string) => {
    if (!trigger || caret === null) return;
    const head = `${text.slice(0, trigger.start)}${picked} `;
    flushSync(() => {
      onType(head + text.slice(caret).replace(/^ /, ''));
      setCaret(null);
    });
    box.current?.setSelectionRange(head.length, head.length);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (isComposing(event)) return;
    if (event.key === 'Escape') setCaret(null);
    else if (offerKey.current?.(event)) event.preventDefault();
    else if (isSendKey(event)) {
      event.preventDefault();
      setCaret(null);
      onEnter();
    }
  };

  return (
    <>
      <Textarea
        {...textarea}
        {...(trigger && {
          role: 'combobox',
          'aria-expanded': activeId !== undefined,
          'aria-autocomplete': 'list',
          'aria-controls': listId,
          'aria-activedescendant': activeId,
        })}
        ref={box}
        aria-label="Message"
        variant="unstyled"
        size="md"
        flex={1}
        autosize
        maxRows={10}
        value={text}
        onChange={({ currentTarget }) => {
          onType(currentTarget.value);
          setCaret(currentTarget.selectionEnd);
        }}
        onSelect={({ currentTarget: { selectionEnd } }) =>
          setCaret((at) => (at === selectionEnd ? at : null))
        }
        onBlur={() => setCaret(null)}
        onKeyDown={onKeyDown}
      />
      <Suspense>
        {trigger && workspaceId && (
          <SuggestionList
            key={trigger.kind}
            ref={offerKey}
            id={listId}
            workspaceId={workspaceId}
            agent={agent}
            trigger={trigger}
            onActive={setActiveId}
            onPick={pick}
          />
        )}
      </Suspense>
    </>
  );
}
