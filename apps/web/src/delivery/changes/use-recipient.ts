import { useQuery } from '@tanstack/react-query';
import { useParams } from '@tanstack/react-router';
import { shorten } from '#events';
import { overviewQuery } from '../../core/live/overview-query';
import { sessionQuery } from '../../core/sessions/queries';

/** Where comments go: to a loop that is on, or the chat on screen, or else a chat that the button names. */
export function useRecipient(workspaceId: string): { chatId?: string; label: string } {
  const { sessionId = '' } = useParams({ strict: false });
  const onScreen = useQuery({ ...sessionQuery(sessionId), enabled: sessionId !== '' }).data;
  const workspace = useQuery(overviewQuery).data?.workspaces.find(({ id }) => id === workspaceId);
  if (workspace?.loop?.enabled) return { label: 'Send to the loop' };
  if (onScreen?.kind === 'chat') return { chatId: sessionId, label: 'Send to the agent' };
  const chat = workspace?.sessions.find(({ kind }) => kind === 'chat');
  return chat
    ? { chatId: chat.id, label: `Send to “${shorten(chat.title, 24)}”` }
    : { label: 'Send to a chat' };
}
