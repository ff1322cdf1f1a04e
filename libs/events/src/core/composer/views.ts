import { z } from 'zod';
import { id, name } from '../../engine/fields.js';
import { IMAGE_TYPES, LIMITS } from '../../engine/limits.js';

export const imageType = z.enum(IMAGE_TYPES);

export const imageIds = z.array(id).max(LIMITS.images).describe('From POST /workspaces/:id/uploads.');

export const slashCommand = z.object({
  name: z.string(),
  description: z.string(),
  hint: z.string().nullable(),
});
export type SlashCommand = z.infer<typeof slashCommand>;

export const commandsQuery = z.object({ agent: name });
export type CommandsQuery = z.infer<typeof commandsQuery>;

export const filesQuery = z.object({ q: z.string().max(200).default('') });
export type FilesQuery = z.infer<typeof filesQuery>;

export const filesView = z.object({ items: z.array(z.string()) });
