import { readTranscript } from '#db';
import { firstThatFit, keepEnds } from '#events';
import type { ToolHandlers } from '../handlers/tool-context.js';

/** Agents cut off or refuse a large tool result. A page holds at least one message, which is never truncated. */
const PAGE_CHARACTERS = 40_000;

export const transcriptTools: ToolHandlers<'read_conversation'> = {
  async read_conversation({ session_id: id, before }, { workspaceId, reads }) {
    const { items, next } = await reads.find('session_not_found', async (snapshot) => {
      const isReadable = await snapshot.view((state) => {
        const session = state.get('sessions', id);
        const root = session?.rootSessionId ? state.must('sessions', session.rootSessionId) : undefined;
        return session?.workspaceId === workspaceId || root?.workspaceId === workspaceId;
      });
      return isReadable ? readTranscript(snapshot, id, { before, limit: 100 }) : undefined;
    });
    const entries = items.map((entry) =>
      entry.role === 'tool' ? { ...entry, text: keepEnds(entry.text, 1000) } : entry,
    );
    const shown = firstThatFit(entries.toReversed(), PAGE_CHARACTERS, ({ text }) => text).toReversed();
    const hasEarlier = next !== undefined || shown.length < entries.length;
    return {
      messages: shown.map(({ role, text }) => ({ role, text })),
      next_before: hasEarlier ? shown[0]?.position : null,
    };
  },
};
