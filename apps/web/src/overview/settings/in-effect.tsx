import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { SettingsView } from '#events';
import { read } from '../../engine/api/request';
import { List } from '../../engine/controls/list';
import { Loaded } from '../../engine/controls/loaded';
import { Sentence } from '../../engine/controls/sentence';
import classes from './settings.module.css';

export function InEffect() {
  const query = useQuery({ queryKey: ['settings'], queryFn: () => read('GET /settings') });
  return (
    <List
      title="Settings in effect"
      aside={
        <Text size="xs" c="dimmed">
          {query.data && `Reprise ${query.data.version}`}
        </Text>
      }
    >
      <Loaded query={query}>
        {({ environment, config }) => (
          <>
            <Values source="From the environment." values={environment} />
            <Values
              source="From `config.json` in the home, which is read when Reprise starts. A worker on another host has its own."
              values={config}
            />
          </>
        )}
      </Loaded>
    </List>
  );
}

function Values({ source, values }: { source: string; values: SettingsView['config'] }) {
  return (
    <>
      <Text size="xs" c="dimmed" bg="var(--sunken)" px={12} py={8}>
        <Sentence text={source} />
      </Text>
      <dl className={classes.facts}>
        {Object.entries(values).map(([name, value]) => (
          <div key={name}>
            <dt className={classes.key}>{name}</dt>
            <dd data-unset={value === null || undefined}>{String(value ?? 'Not set')}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}
