import { SegmentedControl, useMantineColorScheme, type MantineColorScheme } from '@mantine/core';
import { List } from '../../engine/controls/list';
import { Setting } from '../../engine/controls/setting';

const THEMES: { value: MantineColorScheme; label: string }[] = [
  { value: 'auto', label: 'System' },
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
];

export function Appearance() {
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  return (
    <List title="Appearance">
      <Setting name="Theme" meaning="Kept in this browser.">
        <SegmentedControl
          size="xs"
          aria-label="Theme"
          data={THEMES}
          value={colorScheme}
          onChange={setColorScheme}
        />
      </Setting>
    </List>
  );
}
