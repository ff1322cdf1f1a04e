import { z } from 'zod';

const values = z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()]));

/** What the gateway started with, under the names by which each is set. Null is "not set". */
export const settingsView = z.object({ version: z.string(), environment: values, config: values });
export type SettingsView = z.infer<typeof settingsView>;
