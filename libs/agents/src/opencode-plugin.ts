// Runs inside OpenCode, where the user's merged configuration can be seen, and the events that ACP leaves out.

type Action = 'allow' | 'ask' | 'deny';
/** By tool, then by path or command. Both are wildcard patterns, and the last rule that matches counts. */
type Rules = Record<string, Action | Record<string, Action>>;

interface Config {
  permission?: Rules;
  agent?: Record<string, { permission?: Rules } | undefined>;
  experimental?: object;
}

type Event =
  | { type: 'message.part.updated'; properties: { part: { type: string; tokens?: Tokens } } }
  | { type: 'session.status'; properties: { sessionID: string; status: Status } };
type Tokens = Record<'input' | 'output' | 'reasoning', number> & { cache: Record<'read' | 'write', number> };
type Status = { type: 'idle' | 'busy' } | { type: 'retry'; message: string; next: number };

interface Client {
  session: { abort(request: { path: { id: string } }): Promise<unknown> };
}

/** The notification in which this plugin reports to Reprise. */
export const REPORT = '_reprise/report';

const LONGEST_RETRY_WAIT_MS = 5 * 60_000;

/** A rule that denies every tool, until this plugin has loaded and lifted it. */
export const LOCK = '***';

const READING: Rules = {
  read: { '*': 'allow', '*.env': 'ask', '*.env.*': 'ask', '*.env.example': 'allow' },
  glob: 'allow',
  grep: 'allow',
  lsp: 'allow',
  skill: 'allow',
  todowrite: 'allow',
};

/** OpenCode never passes on the requests of its own sub-agents, which would wait for ever. */
const UNANSWERABLE: Rules = { task: 'deny', question: 'deny', plan_enter: 'deny', plan_exit: 'deny' };

const mapEntries = <Value>(
  record: Record<string, Value>,
  change: (key: string, value: Value) => [string, Value],
) => Object.fromEntries(Object.entries(record).map(([key, value]) => change(key, value)));

/** "read *" matches just what "read" does, so that a rule of ours and one of the user's each keep their place. */
const ours = (rules: Rules) => mapEntries(rules, (tool, rule) => [`${tool} *`, rule]);

const askFirst = (action: Action): Action => (action === 'allow' ? 'ask' : action);

/** The user's rules, with nothing allowed without asking but reading. */
function tightened(own: Rules = {}): Rules {
  const kept = Object.entries(own).filter(
    ([tool, rule]) => tool !== LOCK && !(tool === '*' && rule === 'allow'),
  );
  return mapEntries(Object.fromEntries(kept), (tool, rule) => {
    // Leaving the folder is a second gate, before the tool's own.
    if (tool in READING || tool === 'external_directory') return [tool, rule];
    return [
      tool,
      typeof rule === 'string'
        ? askFirst(rule)
        : mapEntries(rule, (pattern, action) => [pattern, askFirst(action)]),
    ];
  });
}

function askTheClient(config: Config): void {
  const agents = (config.agent ??= {});
  for (const agent of Object.values(agents)) {
    if (agent?.permission) agent.permission = { ...tightened(agent.permission), ...ours(UNANSWERABLE) };
  }
  // Configured rules outrank built-in ones, so asking for every tool would let the plan agent edit.
  agents.plan = { ...agents.plan, permission: { ...ours({ edit: 'deny' }), ...agents.plan?.permission } };
  config.permission = {
    ...ours({ '*': 'ask', ...READING }),
    ...tightened(config.permission),
    ...ours(UNANSWERABLE),
  };
  config.experimental = { continue_loop_on_deny: true, ...config.experimental };
}

/** OpenCode writes each ACP message whole, so ours cannot land inside one. */
function report(params: object): void {
  process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', method: REPORT, params })}\n`);
}

async function follow({ type, properties }: Event, client: Client): Promise<void> {
  if (type === 'message.part.updated' && properties.part.type === 'step-finish' && properties.part.tokens) {
    const { input, output, reasoning, cache } = properties.part.tokens;
    report({ tokens: input + output + reasoning + cache.read + cache.write });
  }
  // It would sleep for as long as the provider asks, days if need be, and tell the client nothing.
  if (type === 'session.status' && properties.status.type === 'retry') {
    const { message, next } = properties.status;
    if (next - Date.now() <= LONGEST_RETRY_WAIT_MS) return;
    report({ refusal: message, until: next });
    await client.session.abort({ path: { id: properties.sessionID } });
  }
}

export default {
  id: 'reprise',
  server: ({ client }: { client: Client }) => ({
    config: askTheClient,
    event: ({ event }: { event: Event }) => follow(event, client),
  }),
};
