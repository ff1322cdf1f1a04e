import { Button } from '@mantine/core';
import { IconHandStop } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { isAtGate, type WorkspaceOverview } from '#events';
import { overviewQuery } from '../../core/live/overview-query';
import { Notice } from '../../engine/controls/notice';
import classes from './workspace-pages.module.css';

function firstWait({ sessions, questions: [question] }: WorkspaceOverview) {
  const asking = sessions.find(({ status }) => status === 'waiting');
  if (asking) return { sessionId: asking.id, text: `An approval waits in “${asking.title}”.` };
  const planning = sessions.find(isAtGate);
  if (planning) return { sessionId: planning.id, text: `A plan waits in “${planning.title}”.` };
  return question && { sessionId: question.sessionId, text: 'An agent has a question for you.' };
}

/** Says that an agent waits for the owner. It shows only while the side panel covers the conversation. */
export function WaitingBehind({ workspaceId }: { workspaceId: string }) {
  const workspace = useQuery(overviewQuery).data?.workspaces.find(({ id }) => id === workspaceId);
  const wait = workspace && firstWait(workspace);
  if (!wait) return null;
  return (
    <div role="status" className={classes.behind}>
      <Notice
        tone="warning"
        icon={IconHandStop}
        title={wait.text}
        action={
          <Button
            flex="none"
            renderRoot={(props) => (
              <Link to="/sessions/$sessionId" params={{ sessionId: wait.sessionId }} {...props} />
            )}
          >
            Show it
          </Button>
        }
      />
    </div>
  );
}
