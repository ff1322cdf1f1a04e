import { isIPv6 } from 'node:net';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { DEFAULT_HOST, describeIssues, fields } from '#events';
import { ExplainedError } from './explained-error.js';

const port = z.coerce.number().int().min(1).max(65_535);
const httpUrl = z.url({ protocol: /^https?$/ });

const environment = z.object({
  REPRISE_HOME: z.string().default(() => join(homedir(), '.reprise')),
  REPRISE_PORT: port.default(7420),
  REPRISE_BIND: z.string().default('127.0.0.1'),
  REPRISE_URL: httpUrl.optional(),
  REPRISE_INTERNAL_URL: httpUrl.optional(),
  REPRISE_OWNER_TOKEN: z
    .string()
    .regex(/^[!-~]+$/, 'must be ASCII with no spaces')
    .optional(),
  REPRISE_DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must start with postgres://')
    .optional(),
  REPRISE_NATS_URL: z
    .string()
    .regex(/^(nats|tls):\/\//, { error: 'must start with nats:// or tls://', abort: true })
    .refine(
      (urls) => urls.split(',').every((url) => /^\s*(nats|tls):\/\//.test(url) && URL.canParse(url)),
      'must be whole URLs, separated by commas',
    )
    .optional(),
  REPRISE_NATS_PORT: port.optional(),
  REPRISE_NATS_BIND: z.string().default('127.0.0.1'),
  REPRISE_NATS_REPLICAS: z.coerce.number().int().min(1).max(5).default(1),
  REPRISE_HOST: fields.name.default(DEFAULT_HOST),
  REPRISE_SERVER_PATH: z.string().optional(),
});

/** The host part of a URL that reaches a server bound to this address. */
export function reachableHost(bind: string): string {
  if (bind === '0.0.0.0' || bind === '::') return '127.0.0.1';
  return isIPv6(bind) ? `[${bind}]` : bind;
}

export function readSettings(env: NodeJS.ProcessEnv = process.env) {
  // Compose and shell scripts pass a variable that is not set as an empty one.
  const parsed = environment.safeParse(Object.fromEntries(Object.entries(env).filter(([, value]) => value)));
  if (!parsed.success) throw new ExplainedError(describeIssues(parsed.error.issues));
  const set = parsed.data;
  const url = set.REPRISE_URL ?? `http://${reachableHost(set.REPRISE_BIND)}:${set.REPRISE_PORT}`;
  return {
    home: resolve(set.REPRISE_HOME),
    port: set.REPRISE_PORT,
    bind: set.REPRISE_BIND,
    url: new URL(url).origin,
    /** Where agents and commands reach the gateway. In a container that is not where browsers do. */
    internalUrl: new URL(set.REPRISE_INTERNAL_URL ?? url).origin,
    ownerToken: set.REPRISE_OWNER_TOKEN,
    databaseUrl: set.REPRISE_DATABASE_URL,
    natsUrl: set.REPRISE_NATS_URL,
    natsPort: set.REPRISE_NATS_PORT,
    natsBind: set.REPRISE_NATS_BIND,
    natsReplicas: set.REPRISE_NATS_REPLICAS,
    host: set.REPRISE_HOST,
    serverPath: set.REPRISE_SERVER_PATH,
  };
}

export type Settings = ReturnType<typeof readSettings>;

/** The environment for a child process: Reprise's own settings hold secrets. */
export function withoutSettings(env: NodeJS.ProcessEnv = process.env): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith('REPRISE_')));
}
