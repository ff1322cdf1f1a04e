import { Group, Text } from '@mantine/core';
import type { SearchHit } from '#events';
import { Age } from '../../engine/controls/age';
import { RowLink } from '../../engine/controls/list';
import classes from './search.module.css';

const SPEAKERS: Record<SearchHit['role'], string> = {
  user: 'You',
  agent: 'Agent',
  thought: 'Thought',
  tool: 'Tool',
  notice: 'Reprise',
};

/** A snippet is cut from Markdown, whose marks for code would only be noise in it. */
const withoutCodeMarks = (text: string) => text.replace(/```\w*|`/g, '');

export function Hit({ hit }: { hit: SearchHit }) {
  const { sessionId, position, snippet } = hit;
  return (
    <RowLink
      to="/sessions/$sessionId"
      params={{ sessionId }}
      search={{ message: position, match: snippet.match || undefined }}
    >
      <div className={classes.hit}>
        <Group gap={8} wrap="nowrap">
          <Text size="sm" fw={500} truncate>
            {hit.sessionTitle}
          </Text>
          <Text size="xs" c="dimmed" truncate flex={1} miw="25%">
            {hit.workspaceName}
          </Text>
          <Age time={hit.time} />
        </Group>
        <p className={classes.snippet}>
          <span>{SPEAKERS[hit.role]}:</span> {withoutCodeMarks(snippet.before)}
          {snippet.match && <mark>{snippet.match}</mark>}
          {withoutCodeMarks(snippet.after)}
        </p>
      </div>
    </RowLink>
  );
}
