import { ActionIcon, Anchor, Space, Text } from '@mantine/core';
import { IconLayoutColumns, IconLayoutRows, IconReplace, IconX } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { StandsAlone } from '../../automation/questions/session-questions';
import { sessionQuery } from '../../core/sessions/queries';
import { workspaceQuery } from '../../core/workspaces/queries';
import { named } from '../../engine/controls/named';
import { DraftScope } from '../../engine/storage/use-draft';
import { Conversation } from '../conversation/conversation';
import classes from './grid.module.css';
import type { Pane } from './layout';
import { SessionPicker } from './session-picker';
import type { Grid } from './use-grid';

export function GridPane({ grid, pane }: { grid: Grid; pane: Pane }) {
  const { sessionId } = pane;
  return (
    <section aria-label={`Pane ${grid.panes.indexOf(pane) + 1}`} className={classes.pane}>
      <header className={classes.bar}>
        {sessionId ? (
          <SessionLink sessionId={sessionId} />
        ) : (
          <Text size="xs" c="dimmed">
            Choose a session
          </Text>
        )}
        <Space flex={1} />
        {sessionId && (
          <ActionIcon {...named('Show another session')} onClick={() => grid.choose(pane, null)}>
            <IconReplace size={14} />
          </ActionIcon>
        )}
        <ActionIcon {...named('Split right')} onClick={() => grid.split(pane, 'horizontal')}>
          <IconLayoutColumns size={14} />
        </ActionIcon>
        <ActionIcon {...named('Split down')} onClick={() => grid.split(pane, 'vertical')}>
          <IconLayoutRows size={14} />
        </ActionIcon>
        {grid.panes.length > 1 && (
          <ActionIcon {...named('Close the pane')} onClick={() => grid.close(pane)}>
            <IconX size={14} />
          </ActionIcon>
        )}
      </header>
      {sessionId ? (
        <StandsAlone value>
          <DraftScope value={`@${pane.id}`}>
            <Conversation key={sessionId} sessionId={sessionId} />
          </DraftScope>
        </StandsAlone>
      ) : (
        <SessionPicker onChoose={(chosen) => grid.choose(pane, chosen)} />
      )}
    </section>
  );
}

function SessionLink({ sessionId }: { sessionId: string }) {
  const workspaceId = useQuery(sessionQuery(sessionId)).data?.workspaceId;
  const workspace = useQuery({ ...workspaceQuery(workspaceId ?? ''), enabled: Boolean(workspaceId) }).data;
  return (
    workspace && (
      <Anchor
        size="xs"
        c="dimmed"
        truncate
        renderRoot={(props) => <Link to="/sessions/$sessionId" params={{ sessionId }} {...props} />}
      >
        {workspace.name}
      </Anchor>
    )
  );
}
