import { useQuery } from '@tanstack/react-query';
import { useParams } from '@tanstack/react-router';
import { shorten } from '#events';
import { overviewQuery } from '../../core/live/overview-query';
import { sessionQuery } from '../../core/sessions/queries';

/** Where comments and conflicts go: to a loop that is on, or the chat on screen, or else a chat that the button names. */
export function useRecipient(workspaceId: string): { chatId?: string; name: string } {
  const { sessionId = '' } = useParams({ strict: false });
  const onScreen = useQuery({ ...sessionQuery(sessionId), enabled: sessionId !== '' }).data;
  const workspace = useQuery(overviewQuery).data?.workspaces.find(({ id }) => id === workspaceId);
  if (workspace?.loop?.enabled) return { name: 'the loop' };
  if (onScreen?.kind === 'chat') return { chatId: sessionId, name: 'the agent' };
  const chat = workspace?.sessions.find(({ kind }) => kind === 'chat');
  return chat ? { chatId: chat.id, name: `“${shorten(chat.title, 24)}”` } : { name: 'a chat' };
}
