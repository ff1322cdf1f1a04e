import { Anchor, Group, Text } from '@mantine/core';
import { IconAlertCircle } from '@tabler/icons-react';
import { createContext, use } from 'react';
import { RequestError } from '../api/request';
import { Sentence } from './sentence';

/** Provided where there is a composer: it adds a question to the draft. */
export const AskAgent = createContext<((question: string) => void) | null>(null);

/** An error that its form shows beside the fields. */
export const ShownElsewhere = createContext<Error | null>(null);

function questionAbout(error: Error): string | null {
  if (!(error instanceof RequestError) || error.problem?.status !== 500) return null;
  const { status, code } = error.problem;
  return `Reprise answered ${error.route} with status ${status} and code ${code}. Can you find out why?`;
}

export function InlineError({ error }: { error: Error | null }) {
  const ask = use(AskAgent);
  const shownElsewhere = use(ShownElsewhere);
  if (!error || error === shownElsewhere) return null;
  const question = questionAbout(error);
  return (
    <Group role="alert" gap={6} c="var(--danger)" align="flex-start" wrap="nowrap" ta="left">
      <IconAlertCircle size={14} style={{ marginTop: 2 }} />
      <Text size="xs" lh="18px" style={{ overflowWrap: 'anywhere' }}>
        <Sentence text={error.message} />{' '}
        {ask && question && (
          <Anchor component="button" type="button" inherit onClick={() => ask(question)}>
            Ask the agent
          </Anchor>
        )}
      </Text>
    </Group>
  );
}
