import { searchConversations } from '#db';
import type { ToolHandlers } from '../../core/handlers/tool-context.js';

export const searchTools: ToolHandlers<'search_conversations'> = {
  async search_conversations({ query }, { workspaceId, reads }) {
    const { items } = await reads.get((snapshot) =>
      searchConversations(snapshot, { q: query, limit: 20 }, [workspaceId]),
    );
    return {
      matches: items.map(({ sessionId, sessionTitle, role, snippet, position }) => ({
        session_id: sessionId,
        session_title: sessionTitle,
        role,
        text: snippet.before + snippet.match + snippet.after,
        // With this, read_conversation's page ends on the match.
        before: position + 1,
      })),
    };
  },
};
