import { List, Stack, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { counted } from '#events';
import { request } from '../../engine/api/request';
import { InlineError } from '../../engine/controls/inline-error';

const SHOWN = 100;
const PAUSE_MS = 200;

/** What would be added. */
export function ListPreview({ text }: { text: string }) {
  const [settled] = useDebouncedValue(text, PAUSE_MS);
  const { data, error } = useQuery({
    queryKey: ['task-list-preview', settled],
    queryFn: () => request('POST /task-list-preview', { body: { text: settled } }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  if (error || !data) return <InlineError error={error} />;
  const { tasks, remarks, problem } = data;
  if (problem)
    return (
      <Text size="xs" c="var(--warning)">
        This cannot be added: {problem}
      </Text>
    );
  return (
    <Stack
      component="section"
      aria-label="Understood"
      tabIndex={0}
      gap={4}
      mah={200}
      style={{ overflowY: 'auto' }}
    >
      <Text size="xs" c="dimmed">
        {counted(tasks.length, 'open task')}
        {tasks.length > SHOWN && `, of which these are the first ${SHOWN}`}. {remarks.slice(0, 5).join(' ')}
      </Text>
      <List type="ordered" size="xs" pl={26}>
        {tasks.slice(0, SHOWN).map(({ place, title, heading, description, after }) => (
          <List.Item key={place}>
            {title}
            <Text span inherit c="dimmed">
              {heading && ` · ${heading}`}
              {after.length > 0 && ` · after ${after.map((at) => at + 1).join(', ')}`}
              {description && ` · ${counted(description.split('\n').length, 'more line')}`}
            </Text>
          </List.Item>
        ))}
      </List>
    </Stack>
  );
}
