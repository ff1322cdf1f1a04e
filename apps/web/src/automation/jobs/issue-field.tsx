import { Button, Group, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { ForgeQuery } from '#events';
import { read } from '../../engine/api/request';
import { InlineError } from '../../engine/controls/inline-error';
import type { JobChoices } from './job';

interface Props {
  folder: ForgeQuery;
  goal: string;
  onChange: (change: JobChoices) => void;
}

/** The issue is added to the goal, where the owner can read it before an agent does. */
export function IssueField({ folder, goal, onChange }: Props) {
  const [issue, setIssue] = useState('');
  const add = useMutation({
    mutationFn: async () => {
      const { prompt, number, url, title } = await read('GET /forge/issue', { query: { ...folder, issue } });
      return { prompt, issue: { number, url, title } };
    },
  });
  const take = () =>
    add.mutate(undefined, {
      onSuccess(found) {
        onChange({ goal: `${goal.trim()}\n\n${found.prompt}`.trim(), issue: found.issue });
        setIssue('');
      },
    });
  return (
    <>
      <Group gap={6} align="flex-end" wrap="nowrap">
        <TextInput
          flex={1}
          label="From an issue"
          placeholder="Optional. Its address, or its number."
          spellCheck={false}
          autoCapitalize="none"
          value={issue}
          onChange={(event) => setIssue(event.currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter') return;
            event.preventDefault();
            take();
          }}
        />
        <Button
          size="sm"
          variant="default"
          disabled={issue.trim() === ''}
          loading={add.isPending}
          onClick={take}
        >
          Read the issue
        </Button>
      </Group>
      <InlineError error={add.error} />
    </>
  );
}
