import { useDebouncedValue } from '@mantine/hooks';
import { IconFolder, IconMessageSearch } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import type { SessionSummary } from '#events';
import { overviewQuery } from '../../core/live/overview-query';
import { read } from '../../engine/api/request';
import { StatusIcon } from '../../core/sessions/status';
import { WORKSPACE_STATUSES } from '../../core/workspaces/statuses';
import { hasEveryWord } from '../search/matching';
import { statusLine } from '../inbox/status-line';
import type { Choice } from './choice';
import { useCommands } from './use-commands';

const RECENT = 5;
const MOST_OF_A_KIND = 20;
const PAUSE_MS = 120;

/** What the overview holds is matched at once. The server adds older sessions and archived workspaces. */
export function useChoices(typed: string) {
  const q = typed.trim();
  const navigate = useNavigate();
  const commands = useCommands();
  const live = useQuery(overviewQuery).data?.workspaces ?? [];
  const [settled] = useDebouncedValue(q, PAUSE_MS);
  const found = useQuery({
    queryKey: ['titles', settled],
    queryFn: () => read('GET /titles', { query: { q: settled } }),
    enabled: settled !== '',
    placeholderData: keepPreviousData,
    gcTime: 0,
  });

  const ofSession = (session: SessionSummary, workspaceName: string): Choice => ({
    id: session.id,
    group: 'Sessions',
    icon: <StatusIcon session={session} />,
    label: session.title,
    aside: workspaceName,
    keywords: workspaceName,
    choose: () => navigate({ to: '/sessions/$sessionId', params: { sessionId: session.id } }),
  });
  const ofWorkspace = ({ id, name }: { id: string; name: string }, aside: string): Choice => ({
    id,
    group: 'Workspaces',
    icon: <IconFolder size={15} />,
    label: name,
    aside,
    choose: () => navigate({ to: '/workspaces/$workspaceId', params: { workspaceId: id } }),
  });

  const sessions = live
    .flatMap(({ name, sessions: own }) => own.map((session) => ({ session, name })))
    .toSorted((one, other) => other.session.activeAt.localeCompare(one.session.activeAt))
    .map(({ session, name }) => ofSession(session, name));
  if (q === '')
    return { choices: [...sessions.slice(0, RECENT), ...commands], isSearching: false, error: null };

  const isCurrent = q === settled && !found.isPlaceholderData;
  const matches = ({ label, keywords = '' }: Choice) => hasEveryWord(`${label} ${keywords}`, q);
  const merged = (near: Choice[], far: Choice[] = []) => {
    const all = [
      ...near.filter(matches).slice(0, MOST_OF_A_KIND),
      ...far.filter((one) => isCurrent || matches(one)),
    ];
    return all.filter(({ id }, index) => all.findIndex((one) => one.id === id) === index);
  };
  const choices: Choice[] = [
    ...new Set([...commands.filter(({ label }) => hasEveryWord(label, q)), ...commands.filter(matches)]),
    ...merged(
      live.map((workspace) => ofWorkspace(workspace, statusLine(workspace))),
      found.data?.workspaces.map((workspace) => ofWorkspace(workspace, WORKSPACE_STATUSES[workspace.status])),
    ),
    ...merged(
      sessions,
      found.data?.sessions.map((session) => ofSession(session, session.workspaceName)),
    ),
    {
      id: 'search',
      group: 'Search',
      icon: <IconMessageSearch size={15} />,
      label: `Search all conversations for “${q}”`,
      choose: () => navigate({ to: '/search', search: { q } }),
    },
  ];
  return { choices, isSearching: !found.error && !(isCurrent && found.data), error: found.error };
}
