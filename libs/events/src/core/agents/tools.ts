import { z } from 'zod';

export const toolKind = z.enum([
  'read',
  'edit',
  'delete',
  'move',
  'search',
  'execute',
  'think',
  'fetch',
  'switch_mode',
  'other',
]);
export type ToolKind = z.infer<typeof toolKind>;

export const fileDiff = z.object({ path: z.string(), oldText: z.string().nullable(), newText: z.string() });
export type FileDiff = z.infer<typeof fileDiff>;

/** What a tool is about to do, or did. */
export const toolAction = z.object({
  title: z.string(),
  kind: toolKind,
  paths: z.array(z.string()),
  /** The command, or else the tool's arguments. */
  input: z.string(),
  diffs: z.array(fileDiff),
});
export type ToolAction = z.infer<typeof toolAction>;
