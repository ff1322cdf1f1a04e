import '@mantine/spotlight/styles.layer.css';
import { Input, Kbd } from '@mantine/core';
import { Spotlight, spotlight } from '@mantine/spotlight';
import { IconSearch } from '@tabler/icons-react';
import { useEffect, useId, useState, type KeyboardEvent } from 'react';
import { LIMITS } from '#events';
import { isComposing } from '../../engine/controls/enter';
import { InlineError } from '../../engine/controls/inline-error';
import classes from './palette.module.css';
import { useChoices } from './use-choices';

const NAME = 'Find a session, workspace or command';
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

export function Palette({ opened, onClose }: { opened: boolean; onClose: () => void }) {
  useEffect(() => (opened ? spotlight.open() : spotlight.close()), [opened]);
  return (
    <Spotlight.Root
      shortcut={null}
      onSpotlightClose={onClose}
      size={620}
      yOffset="min(14vh, 120px)"
      xOffset={12}
      radius={12}
      overlayProps={{ backgroundOpacity: 0.3 }}
      transitionProps={{ duration: 0 }}
      classNames={classes}
      attributes={{ content: { 'aria-label': 'Command palette' } }}
    >
      <Finder />
    </Spotlight.Root>
  );
}

/** It keeps the selection itself: Spotlight's is lost when results come late, and is hidden from screen readers. */
function Finder() {
  const listId = useId();
  const [typed, setTyped] = useState('');
  const [movedTo, setMovedTo] = useState<string>();
  const { choices, isSearching, error } = useChoices(typed);
  const index = Math.max(
    0,
    choices.findIndex(({ id }) => id === movedTo),
  );
  const selectedId = `${listId}-${index}`;
  useEffect(() => {
    document.getElementById(selectedId)?.scrollIntoView({ block: 'nearest' });
  }, [selectedId]);

  // Enter on a list that has nothing yet means the first thing that the server finds.
  const [isEntered, setEntered] = useState(false);
  const isReady = !isSearching || choices.length > 1;
  useEffect(() => {
    if (isEntered && isReady) document.getElementById(selectedId)?.click();
  }, [isEntered, isReady, selectedId]);

  function onKeyDown(event: KeyboardEvent) {
    const step = STEPS[event.key];
    if (isComposing(event) || !(step || event.key === 'Enter')) return;
    event.preventDefault();
    if (step) setMovedTo(choices.at((index + step) % choices.length)?.id);
    else setEntered(true);
  }

  return (
    <>
      <Input
        data-autofocus
        role="combobox"
        aria-label={NAME}
        aria-expanded
        aria-controls={listId}
        aria-activedescendant={selectedId}
        placeholder={NAME}
        autoComplete="off"
        maxLength={LIMITS.title}
        variant="unstyled"
        size="lg"
        classNames={{ input: classes.input }}
        leftSection={<IconSearch size={17} />}
        value={typed}
        onChange={({ currentTarget }) => {
          setTyped(currentTarget.value);
          setMovedTo(undefined);
          setEntered(false);
        }}
        onKeyDown={onKeyDown}
      />
      <div id={listId} role="listbox" aria-label="Results" aria-busy={isSearching} className={classes.list}>
        {[...Map.groupBy(choices, ({ group }) => group)].map(([group, members]) => (
          <Spotlight.ActionsGroup key={group} role="group" aria-label={group} label={group}>
            {members.map((choice) => (
              <Spotlight.Action
                key={choice.id}
                renderRoot={(props) => <div {...props} id={`${listId}-${choices.indexOf(choice)}`} />}
                role="option"
                aria-selected={choice === choices[index]}
                onPointerMove={() => setMovedTo(choice.id)}
                onClick={() => void choice.choose()}
              >
                {choice.icon}
                <span className={classes.label}>{choice.label}</span>
                {choice.aside && <span className={classes.aside}>{choice.aside}</span>}
              </Spotlight.Action>
            ))}
          </Spotlight.ActionsGroup>
        ))}
      </div>
      <Spotlight.Footer>
        {error ? (
          <InlineError error={new Error(`Older sessions could not be searched. ${error.message}`)} />
        ) : (
          <>
            <span>
              <Kbd size="xs">↑</Kbd> <Kbd size="xs">↓</Kbd> Move
            </span>
            <span>
              <Kbd size="xs">Enter</Kbd> Open
            </span>
            <span>
              <Kbd size="xs">Esc</Kbd> Close
            </span>
          </>
        )}
      </Spotlight.Footer>
    </>
  );
}
