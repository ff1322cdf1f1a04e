import { z } from 'zod';
import { argument, command, name, path, pathInside, text, title } from '../../engine/fields.js';
import { sandboxSetting, variable } from './sandbox.js';

export const check = z.strictObject({
  name: title,
  command,
  timeoutSeconds: z.number().positive().max(86_400).optional(),
  /** A path or glob of the JUnit XML that it writes. */
  report: pathInside.optional(),
  /** A folder outside the repository. The check runs only on the clean copy, with that folder laid over it. */
  holdout: path.startsWith('/', 'must be an absolute path').optional(),
  /** It runs while no other check runs in its repository, as tests with a fixed port must. */
  exclusive: z.boolean().optional(),
});
export type Check = z.infer<typeof check>;

const variables = z
  .record(variable, argument(z.string().max(4000)))
  .refine((all) => Object.keys(all).length <= 100, 'must have at most 100 variables');

const named = <Value extends z.ZodType>(value: Value, max: number) =>
  z.record(name, value).refine((all) => Object.keys(all).length <= max, `must have at most ${max} entries`);

const service = z.strictObject({ name, command });
export type WorkspaceService = z.infer<typeof service>;

const NO_URL = 'must be an http or https URL, with no variable in its host or port';

const mcpServer = z.union([
  z.strictObject({
    command,
    args: z
      .array(argument(z.string().max(4000)))
      .max(100)
      .optional(),
    env: variables.optional(),
  }),
  z.strictObject({
    url: z
      .url({ protocol: /^https?$/, error: NO_URL, abort: true })
      .max(2000)
      // A closed network must know the host before any variable is filled in.
      .refine((url) => !new URL(url).host.includes('$'), NO_URL),
    headers: named(z.string().max(4000), 20).optional(),
  }),
]);
export type McpServerSetting = z.infer<typeof mcpServer>;

const haveOwnNames = (all: { name: string }[]) => new Set(all.map(({ name }) => name)).size === all.length;

/** What the owner tells Reprise about working in a repository. */
export const recipe = z.strictObject({
  copyFiles: z.array(pathInside).max(100),
  setup: command.nullable(),
  checks: z.array(check).max(20).refine(haveOwnNames, 'names must differ'),
  protectedPaths: z.array(pathInside).max(100),
  /** Whether the agent may add files under the protected paths. By default it may not. */
  allowAdditions: z.boolean().optional(),
  /** Whether the checks must also pass on a clean copy. By default they must. */
  cleanCheck: z.boolean().optional(),
  /** Confines its agents, setup and checks. By default nothing does. */
  sandbox: sandboxSetting.optional(),
  /** Runs before a worktree is removed. */
  teardown: command.nullable().optional(),
  /** For its agents, setup, teardown, checks and services. */
  env: variables.optional(),
  services: z.array(service).max(9).refine(haveOwnNames, 'names must differ').optional(),
  /** Handed to every agent. */
  mcpServers: named(mcpServer, 20)
    .refine(
      // Some agents join a server's name to a tool's, and Reprise's own tools run without asking.
      (all) => !Object.keys(all).some((server) => /^reprise([_-]|$)/i.test(server)),
      'names that begin with "reprise" are reserved',
    )
    .optional(),
  /** They stand in every prompt. */
  instructions: z.string().max(20_000).nullable().optional(),
  /** Named templates for a message or a goal. */
  prompts: named(text, 50).optional(),
});
export type Recipe = z.infer<typeof recipe>;

export const RECIPE_DEFAULTS = {
  allowAdditions: false,
  cleanCheck: true,
  sandbox: false,
  teardown: null,
  env: {},
  services: [],
  mcpServers: {},
  instructions: null,
  prompts: {},
};
