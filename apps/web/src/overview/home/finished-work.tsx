import { Text } from '@mantine/core';
import { IconGitPullRequest } from '@tabler/icons-react';
import type { WorkspaceOverview } from '#events';
import { STAGE_TONES } from '../../core/workspaces/stages';
import { FirstFew } from '../../engine/controls/first-few';
import { List, RowLink } from '../../engine/controls/list';
import { statusLine } from '../inbox/status-line';

/** Finished work that needs nobody just now, by how far it has come. */
export function FinishedWork({ workspaces }: { workspaces: WorkspaceOverview[] }) {
  return (
    <List title="Finished work">
      <FirstFew items={workspaces} few={6} nouns="workspaces">
        {(workspace) => (
          <RowLink
            key={workspace.id}
            to="/workspaces/$workspaceId"
            params={{ workspaceId: workspace.id }}
            data-tone={STAGE_TONES[workspace.stage ?? 'closed']}
          >
            <IconGitPullRequest size={14} color="var(--tone)" />
            <Text size="sm" fw={500} truncate>
              {workspace.name}
            </Text>
            <Text size="xs" c="var(--tone)" ml="auto" flex="none">
              {statusLine(workspace)}
            </Text>
          </RowLink>
        )}
      </FirstFew>
    </List>
  );
}
