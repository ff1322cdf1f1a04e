import { Stack, Text } from '@mantine/core';
import { IconCircleCheck, IconCircleX } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { CheckResult } from '#events';
import { duration } from '../../engine/controls/amounts';
import { Loaded } from '../../engine/controls/loaded';
import { Output } from '../../engine/controls/output';
import { checkRunQuery } from './queries';
import classes from './checks.module.css';

function verdictOf({ passed, timedOut, exitCode }: CheckResult): string {
  if (passed) return 'Passed';
  if (timedOut) return 'Timed out';
  return exitCode === null ? 'Was killed' : `Failed with exit code ${exitCode}`;
}

/** Each check that Reprise ran, with what it printed. Those that failed start open. */
export function CheckRun({ workspaceId, id }: { workspaceId: string; id: string }) {
  return (
    <Loaded query={useQuery(checkRunQuery(workspaceId, id))}>
      {({ results }) => (
        <Stack gap={4}>
          {results.map((result) => (
            <details key={result.name} open={!result.passed} className={classes.result}>
              <summary data-tone={result.passed ? 'success' : 'danger'}>
                {result.passed ? <IconCircleCheck size={14} /> : <IconCircleX size={14} />}
                <Text component="span" size="xs" fw={500} truncate>
                  {result.name}
                </Text>
                <Text component="span" size="xs" c="dimmed" flex="none">
                  {verdictOf(result)} · {duration(result.durationMs / 1000)}
                </Text>
              </summary>
              <Output text={`$ ${result.command}\n${result.output}`} />
            </details>
          ))}
        </Stack>
      )}
    </Loaded>
  );
}
