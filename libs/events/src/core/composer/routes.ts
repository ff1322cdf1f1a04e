import { z } from 'zod';
import { commandsQuery, filesQuery, filesView, slashCommand } from './views.js';

export const composerRoutes = {
  'GET /workspaces/:id/files': { query: filesQuery, answer: filesView },
  'GET /workspaces/:id/commands': {
    query: commandsQuery,
    answer: z.object({ items: z.array(slashCommand) }),
  },
  'POST /workspaces/:id/uploads': { answer: z.object({ id: z.string() }) },
};
