import { pathToFileURL } from 'node:url';
import { z } from 'zod';
import { randomSecret } from '#platform';
import { expireAbandonedLocks } from './opencode-locks.js';
import { LOCK, REPORT } from './opencode-plugin.js';
import { opencodeNeeds, PLUGIN_FILE } from './opencode-sandbox.js';
import type { AgentProfile, News } from './profile.js';

const PLUGIN = pathToFileURL(PLUGIN_FILE).href;

const ASKED_TO_WAIT = 'The provider asks for a long wait';

const inlineConfig = z.looseObject({
  plugin: z.array(z.unknown()).default([]),
  permission: z.union([z.string().transform((action) => ({ '*': action })), z.looseObject({})]).default({}),
});

const report = z.union([
  z.object({ tokens: z.number() }),
  z.object({ refusal: z.string(), until: z.number() }).transform(({ refusal, until }): News => ({
    hasFailed: true,
    errorText: `${ASKED_TO_WAIT}: ${refusal}`,
    limit: { status: 'spent', resetAt: until },
  })),
]);

const webSearch = z.object({ query: z.string() });

/** OpenCode lays this over the user's files. Left to itself it allows nearly everything, without asking. */
function withPlugin(own: string): string {
  try {
    const config = inlineConfig.parse(JSON.parse(own));
    return JSON.stringify({
      ...config,
      plugin: [...config.plugin, PLUGIN],
      permission: { ...config.permission, [LOCK]: 'deny' },
    });
  } catch {
    // The parser's message would quote the text, which may hold a key.
    throw new Error(
      'OPENCODE_CONFIG_CONTENT must be an OpenCode configuration in plain JSON, without comments.',
    );
  }
}

export const opencode: AgentProfile = {
  id: 'opencode',
  name: 'OpenCode',
  adapter: {
    package: 'opencode-ai',
    version: '1.19.5',
    program: 'opencode',
    // Each process runs a server of its own, which the user's settings could put on a fixed or public port.
    args: ['acp', '--hostname', '127.0.0.1', '--port', '0', '--no-mdns'],
    installScript: 'postinstall.mjs',
  },
  login: 'Run `opencode auth login` on its host, or set your provider’s API key.',

  environment: (given) => ({
    OPENCODE_CONFIG_CONTENT: withPlugin(given.OPENCODE_CONFIG_CONTENT || '{}'),
    // Without one, that server runs commands for anyone on the machine.
    OPENCODE_SERVER_PASSWORD: randomSecret(),
  }),
  freeLocks: expireAbandonedLocks,
  sandboxNeeds: opencodeNeeds,

  // The title is the tool's name, except where the model types it: in a web search, and on leaving the folder.
  callsMcpTool: ({ title, kind, locations, rawInput }, server, tool) =>
    title === `${server}_${tool}` &&
    kind === 'other' &&
    !locations?.length &&
    !webSearch.safeParse(rawInput).success,

  readNews: (method, params) => (method === REPORT ? report.safeParse(params).data : undefined),
  readError: ({ text }) => (text.startsWith(ASKED_TO_WAIT) ? 'limited' : undefined),
  // An answer counts only its last request to the model. The plugin has reported each.
  readTokens: () => 0,
};
