import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism, totalmem } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { alertKind, describeIssues, fields, sandboxSetting } from '#events';
import { ExplainedError, messageOf } from './explained-error.js';

const BYTES_PER_TURN = 600 * 1024 * 1024;

function turnsThatFitInMemory(): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Math.max(1, Math.min(32, Math.floor(memory / BYTES_PER_TURN)));
}

// Node's timers overflow at about 24 days.
const seconds = z
  .number()
  .nonnegative()
  .max(7 * 86_400);

const agentEntry = z.strictObject({
  command: fields.command,
  args: z.array(z.string()).default([]),
  env: z.record(z.string(), z.string()).default({}),
});

const webhook = z.strictObject({
  url: z
    .url({ protocol: /^https?$/ })
    .refine((url) => !/^\w+:\/\/[^/]*@/.test(url), 'must hold no user or password; send them in headers'),
  events: z.array(alertKind).default(['needs_you', 'blocked', 'completed']),
  headers: z.record(z.string().regex(/^[\w-]+$/), z.string().regex(/^[ -~]*$/, 'must be ASCII')).default({}),
});
export type Webhook = z.infer<typeof webhook>;

const configFile = z.strictObject({
  agents: z.record(fields.name, agentEntry).default({}),
  defaultAgent: fields.name.optional(),
  maxRunningTurns: z.int().positive().default(turnsThatFitInMemory),
  maxRunningChecks: z
    .int()
    .positive()
    .default(() => Math.max(2, availableParallelism())),
  coldStartConcurrency: z.int().positive().default(4),
  sandbox: sandboxSetting.default(false),
  autoResume: z.boolean().default(false),
  keepAwake: z.boolean().default(true),
  agentIdleSeconds: seconds.default(300),
  startTimeoutSeconds: seconds.positive().default(120),
  stopGraceSeconds: seconds.default(10),
  silenceSeconds: seconds.positive().default(600),
  retryDelaysSeconds: z.array(seconds).default([30, 120, 600, 1800, 3600]),
  quotaMarginSeconds: seconds.default(30),
  forgePollSeconds: seconds.positive().default(30),
  forgeTimeoutSeconds: seconds.positive().default(60),
  reviewBots: z.array(z.string().min(1)).default([]),
  checkpointDays: z.number().positive().default(30),
  checkpointMegabytes: z.number().positive().default(1024),
  allowedHosts: z
    .array(z.string().regex(/^[\w.:[\]-]+$/, 'must be a host name, with or without a port'))
    .default([]),
  embedOrigins: z.array(z.url({ protocol: /^https?$/ }).transform((url) => new URL(url).origin)).default([]),
  webhooks: z
    .array(webhook)
    .refine((all) => new Set(all.map(({ url }) => url)).size === all.length, 'urls must differ')
    .default([]),
  publisherRequests: z
    .array(fields.name)
    .default(['ResumeAllRequested', 'PlanActionRequested', 'TaskMarkedDone']),
});
export type Config = z.infer<typeof configFile>;

export function readConfig(home: string): Config {
  const file = join(home, 'config.json');
  try {
    const text = existsSync(file) ? new TextDecoder().decode(readFileSync(file)) : '';
    return configFile.parse(JSON.parse(text.trim() || '{}'));
  } catch (error) {
    throw new ExplainedError(
      `${file}: ${error instanceof z.ZodError ? describeIssues(error.issues) : messageOf(error)}`,
    );
  }
}
