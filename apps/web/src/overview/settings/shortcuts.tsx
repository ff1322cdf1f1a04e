import { Kbd } from '@mantine/core';
import { List } from '../../engine/controls/list';
import { MOD } from '../palette/launcher';
import classes from './settings.module.css';

const SHORTCUTS: [meaning: string, ...keys: string[]][] = [
  ['Find a session, workspace or command', MOD, 'K'],
  ['Search', '/'],
  ['Start a workspace', 'N'],
  ['Submit the new workspace, or a review', MOD, 'Enter'],
  ['Send a message', 'Enter'],
  ['Begin a new line in a message', 'Shift', 'Enter'],
  ['Name a file in a message', '@'],
  ['Close a dialog, or leave an edit', 'Esc'],
];

export function Shortcuts() {
  return (
    <List title="Keyboard shortcuts">
      <dl className={classes.facts}>
        {SHORTCUTS.map(([meaning, ...keys]) => (
          <div key={meaning}>
            <dt>{meaning}</dt>
            <dd className={classes.keys}>
              {keys.map((key) => (
                <Kbd key={key} size="xs">
                  {key}
                </Kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </List>
  );
}
