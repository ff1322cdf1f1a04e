import { z } from 'zod';
import { id, name } from '../../engine/fields.js';

export const permissionMode = z.enum(['readOnly', 'ask', 'edits', 'auto']);
export type PermissionMode = z.infer<typeof permissionMode>;

/** A null model or effort leaves the choice to the agent. */
export const agentSettings = z.strictObject({
  agent: name,
  model: id.nullable(),
  effort: id.nullable(),
  permissionMode,
});
export type AgentSettings = z.infer<typeof agentSettings>;

export const settingsChange = agentSettings.partial();
export type SettingsChange = z.infer<typeof settingsChange>;

export const agentChoice = agentSettings.omit({ permissionMode: true });
export type AgentChoice = z.infer<typeof agentChoice>;
