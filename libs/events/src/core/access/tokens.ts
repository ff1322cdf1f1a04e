import { z } from 'zod';
import { id, name, time } from '../../engine/fields.js';
import { FLEET } from '../../engine/subjects.js';

export const role = z.enum(['owner', 'viewer', 'app']);
export type Role = z.infer<typeof role>;

export const newToken = z
  .strictObject({ name, role, workspaceIds: z.array(id).min(1).max(1000).optional() })
  .refine((token) => token.role !== 'app' || token.workspaceIds, {
    path: ['workspaceIds'],
    error: 'an app token needs at least one workspace',
  })
  .refine((token) => token.role !== 'owner' || !token.workspaceIds, {
    path: ['workspaceIds'],
    error: 'an owner token cannot be limited to workspaces',
  });
export type NewToken = z.infer<typeof newToken>;

/** What a token may do. */
export const grant = z.object({
  role,
  /** Null means all of them. */
  workspaceIds: z.array(z.string()).nullable(),
});
export type Grant = z.infer<typeof grant>;

export const tokenView = grant.extend({ name: z.string(), createdAt: time });
export type TokenView = z.infer<typeof tokenView>;

/** The secret is shown this once. */
export const createdToken = tokenView.extend({ token: z.string() });
export type CreatedToken = z.infer<typeof createdToken>;

export const callerView = grant.extend({ actor: z.string() });
export type CallerView = z.infer<typeof callerView>;

export const EVERYTHING: Grant = { role: 'owner', workspaceIds: null };

/** Whether a token may read what belongs to this workspace. Only the owner sees what belongs to none. */
export const maySee = ({ role, workspaceIds }: Grant, subject: string): boolean =>
  subject === FLEET ? role === 'owner' : (workspaceIds?.includes(subject) ?? true);
