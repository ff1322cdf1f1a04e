import { ActionIcon, Stack, Text, UnstyledButton } from '@mantine/core';
import { IconArrowDown, IconChevronRight } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { useState } from 'react';
import type { Usage, WorkspaceOverview } from '#events';
import { allSessionsQuery } from '../../core/sessions/queries';
import { cost, tokenCount } from '../../engine/controls/amounts';
import { List, Row } from '../../engine/controls/list';
import { Loaded } from '../../engine/controls/loaded';
import { named } from '../../engine/controls/named';
import { costliestFirst, MEASURES, totalOf, type Measure } from './ranking';
import classes from './usage.module.css';

export function UsageTable({ workspaces }: { workspaces: WorkspaceOverview[] }) {
  const [measure, setMeasure] = useState<Measure>('tokens');
  const spenders = costliestFirst(workspaces, measure);
  return (
    <Stack gap={8}>
      <List title="Tokens and cost">
        {spenders.length === 0 ? (
          <Row>
            <Text size="sm" c="dimmed">
              No agent has reported any tokens yet.
            </Text>
          </Row>
        ) : (
          <table className={classes.table}>
            <thead>
              <tr>
                <th>Workspace</th>
                {MEASURES.map(({ key, label }) => (
                  <th key={key} aria-sort={key === measure ? 'descending' : undefined}>
                    <UnstyledButton fz="inherit" onClick={() => setMeasure(key)}>
                      {key === measure && <IconArrowDown size={12} />}
                      {label}
                    </UnstyledButton>
                  </th>
                ))}
              </tr>
            </thead>
            {spenders.map((workspace) => (
              <WorkspaceRows key={workspace.id} workspace={workspace} measure={measure} />
            ))}
            <tfoot>
              <tr>
                <th scope="row">Total</th>
                <Amounts usage={totalOf(spenders)} />
              </tr>
            </tfoot>
          </table>
        )}
      </List>
      <Text size="xs" c="dimmed">
        As the agents report them: some give tokens but no cost. Archived and purged workspaces are left out.
      </Text>
    </Stack>
  );
}

function WorkspaceRows({ workspace, measure }: { workspace: WorkspaceOverview; measure: Measure }) {
  const { id, name, usage } = workspace;
  const [opened, setOpened] = useState(false);
  return (
    <tbody>
      <tr>
        <th scope="row">
          <ActionIcon
            size="sm"
            className={classes.fold}
            {...named(`Sessions of ${name}`)}
            aria-expanded={opened}
            onClick={() => setOpened(!opened)}
          >
            <IconChevronRight size={14} />
          </ActionIcon>
          <Link to="/workspaces/$workspaceId" params={{ workspaceId: id }}>
            {name}
          </Link>
        </th>
        <Amounts usage={usage} />
      </tr>
      {opened && <SessionRows workspaceId={id} measure={measure} />}
    </tbody>
  );
}

function SessionRows({ workspaceId, measure }: { workspaceId: string; measure: Measure }) {
  const query = useQuery(allSessionsQuery(workspaceId));
  if (!query.data) {
    return (
      <tr>
        <td colSpan={3}>
          <Loaded query={query}>{() => null}</Loaded>
        </td>
      </tr>
    );
  }
  return costliestFirst(query.data, measure).map(({ id, title, usage }) => (
    <tr key={id} className={classes.session}>
      <th scope="row">
        <Link to="/sessions/$sessionId" params={{ sessionId: id }}>
          {title}
        </Link>
      </th>
      <Amounts usage={usage} />
    </tr>
  ));
}

function Amounts({ usage: { tokens, costUsd } }: { usage: Usage }) {
  const unreported = <span className={classes.unreported}>Not reported</span>;
  return (
    <>
      <td title={tokens.toLocaleString()}>{tokens > 0 ? tokenCount(tokens) : unreported}</td>
      <td>{cost(costUsd) || unreported}</td>
    </>
  );
}
