import { UnstyledButton } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import { IconChevronRight } from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import { Fragment } from 'react';
import { folderName, isAtGate, type SessionSummary, type WorkspaceOverview } from '#events';
import { familiesOf, type Family } from '../../automation/crews/families';
import { TaskMeter } from '../../automation/loops/task-meter';
import { useOpenWorkspace } from '../page/use-open-workspace';
import { statusLine } from '../inbox/status-line';
import { Crew } from './crew';
import { SessionItem } from './session-item';
import classes from './sidebar.module.css';

const GROUPS: Record<WorkspaceOverview['group'], string> = {
  needsYou: 'Needs you',
  working: 'Working',
  idle: 'Idle',
};

/** The most urgent among its members, so that a folded crew cannot hide what needs the owner. */
const groupOf = ({ workspace, crew }: Family) =>
  Object.keys(GROUPS).find((group) => [workspace, ...crew].some((member) => member.group === group));

/** With more sessions than this, those at rest are listed only in the workspace that is open. */
const CROWD = 30;
const NONE: string[] = [];

const isAtRest = (session: SessionSummary) =>
  session.status === 'idle' &&
  !isAtGate(session) &&
  session.planStatus !== 'running' &&
  session.liveSubagents === 0;

interface Props {
  workspaces: WorkspaceOverview[];
  /** Home's count, which is of things to do. A workspace may have several. */
  needsYouCount: number;
  isSearch: boolean;
}

/** A search hides none of what it found. */
export function WorkspaceGroups({ workspaces, needsYouCount, isSearch }: Props) {
  const [folded, setFolded] = useLocalStorage<string[]>({
    key: 'reprise.foldedGroups',
    defaultValue: NONE,
    getInitialValueInEffect: false,
  });
  const openId = useOpenWorkspace()?.id;
  const isCrowded = !isSearch && workspaces.flatMap(({ sessions }) => sessions).length > CROWD;
  const hasManyRepositories = workspaces.some(({ path }) => path !== workspaces[0]?.path);
  const families = Map.groupBy(familiesOf(workspaces), groupOf);

  return Object.entries(GROUPS).map(([group, title]) => {
    const members = families.get(group);
    if (!members) return null;
    const isFolded = !isSearch && folded.includes(group);
    const others = folded.filter((one) => one !== group);
    return (
      <section key={group} aria-label={title}>
        <h2 className={classes.groupTitle}>
          <UnstyledButton
            aria-expanded={!isFolded}
            disabled={isSearch}
            onClick={() => setFolded(isFolded ? others : [...others, group])}
          >
            {title} <span>{group === 'needsYou' && !isSearch ? needsYouCount : members.length}</span>
            <IconChevronRight size={12} />
          </UnstyledButton>
        </h2>
        {!isFolded &&
          members.map((family) => {
            const isOpen = [family.workspace, ...family.crew].some(({ id }) => id === openId);
            return (
              <WorkspaceItem
                key={family.workspace.id}
                {...family}
                isOpen={isOpen}
                isBrief={isCrowded && !isOpen}
                namesRepository={hasManyRepositories}
              />
            );
          })}
      </section>
    );
  });
}

function reveal(item: HTMLElement | null): void {
  item?.scrollIntoView({ block: 'nearest' });
}

interface ItemProps extends Family {
  isOpen: boolean;
  isBrief: boolean;
  namesRepository: boolean;
}

function WorkspaceItem({ workspace, crew, isOpen, isBrief, namesRepository }: ItemProps) {
  const crewOf = ({ id }: SessionSummary) => crew.filter(({ rootSessionId }) => rootSessionId === id);
  const isAstir = (session: SessionSummary) =>
    !isAtRest(session) || crewOf(session).some(({ group }) => group !== 'idle');
  const sessions = isBrief ? workspace.sessions.filter(isAstir) : workspace.sessions;
  const params = { workspaceId: workspace.id };
  const unlisted = workspace.sessionCount - workspace.sessions.length;
  return (
    <div ref={isOpen ? reveal : undefined} className={classes.workspace} data-brief={isBrief || undefined}>
      <Link to="/workspaces/$workspaceId" params={params} className={classes.workspaceLink}>
        <span className={classes.name}>
          {workspace.name}
          {namesRepository && folderName(workspace.path) !== workspace.name && (
            <span className={classes.repository} title={workspace.path}>
              {' '}
              {folderName(workspace.path)}
            </span>
          )}
        </span>
        <span className={classes.statusLine}>
          {workspace.loop?.enabled && <TaskMeter loop={workspace.loop} />}
          {statusLine(workspace)}
        </span>
      </Link>
      {sessions.map((session) => (
        <Fragment key={session.id}>
          <SessionItem session={session} />
          <Crew root={session} members={crewOf(session)} />
        </Fragment>
      ))}
      {!isBrief && unlisted > 0 && (
        <Link to="/workspaces/$workspaceId/sessions" params={params} className={classes.more}>
          {unlisted} more
        </Link>
      )}
    </div>
  );
}
