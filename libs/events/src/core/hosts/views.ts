import { z } from 'zod';
import { name } from '../../engine/fields.js';
import { quotaView } from '../quotas/views.js';

export const DEFAULT_HOST = 'local';

export const choice = z.object({ id: z.string(), name: z.string() });
export type Choice = z.infer<typeof choice>;

export const foundAgent = z.object({
  id: z.string(),
  name: z.string(),
  /** No model is behind it: it plays a script. */
  scripted: z.boolean(),
  available: z.boolean(),
  /** How to make it available. */
  remedy: z.string().nullable(),
  /** How to sign in to it. */
  login: z.string().optional(),
});
export type FoundAgent = z.infer<typeof foundAgent>;

export const agentView = foundAgent.extend({
  host: z.string(),
  isDefault: z.boolean(),
  /** What the agent offered when it last started; empty until it has. */
  models: z.array(choice),
  efforts: z.array(choice),
  /** Null until it has started once. */
  acceptsImages: z.boolean().nullable(),
  ...quotaView.shape,
});
export type AgentView = z.infer<typeof agentView>;

/** On the disk that holds a host's home. */
export const diskSpace = z.enum(['enough', 'low', 'full']);
export type DiskSpace = z.infer<typeof diskSpace>;

export const hostView = z.object({ id: z.string(), online: z.boolean() });
export type HostView = z.infer<typeof hostView>;

export const hostQuery = z.object({ host: name.optional() });
export type HostQuery = z.infer<typeof hostQuery>;
