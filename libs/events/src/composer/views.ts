import { z } from 'zod';
import { id, name } from '../fields.js';

export const imageType = z.enum(['image/png', 'image/jpeg', 'image/gif', 'image/webp']);

export const imageIds = z.array(id).max(10).describe('From POST /workspaces/:id/uploads.');

export const slashCommand = z.object({
  name: z.string(),
  description: z.string(),
  hint: z.string().nullable(),
});
export type SlashCommand = z.infer<typeof slashCommand>;

export const commandsQuery = z.object({ agent: name });
export type CommandsQuery = z.infer<typeof commandsQuery>;
