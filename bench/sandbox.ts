import type { Page, SessionView, StoredEvent, WorkspaceView } from '#events';
import { waitFor } from '../apps/cli/src/processes/wait-for.js';
import { median, repeat, rounded, type Benchmark } from './figure.js';
import { Home } from './home.js';
import { repositoryIn } from './repository.js';

const TARGET_MS = 150;
const ROUNDS = 21;
const FILES = 1000;

/** From a turn's admission to its prompt, in a new session and so with a new agent. */
async function startOf({ api }: Home, { id }: WorkspaceView): Promise<number> {
  const after = await api.position();
  const text = '@script [{"do":"say","text":"Hello."}]';
  const session = await api.post<SessionView>(`/workspaces/${id}/sessions`, { text });
  await waitFor(
    async () => (await api.get<SessionView>(`/sessions/${session.id}`)).lastOutcome === 'completed',
  );
  const { items } = await api.get<Page<StoredEvent>>(`/events?workspaceId=${id}&after=${after}`);
  const timeOf = (type: string) => Date.parse(items.find((event) => event.type === type)?.time ?? '');
  return timeOf('TurnPrompted') - timeOf('TurnStarted');
}

export const sandbox: Benchmark = () =>
  // With no agent kept warm, a start has none to close first.
  Home.use({ config: { agentIdleSeconds: 0 } }, async (home) => {
    const path = await repositoryIn(home, `for n in $(seq ${FILES}); do echo $n > $n.txt; done`);
    const workspaces: WorkspaceView[] = [];
    for (const setting of [false, true, { allowedDomains: [] }])
      workspaces.push(await home.workspace({ path, isolation: 'worktree', sandbox: setting }));
    const rounds = await repeat(ROUNDS, () =>
      repeat(workspaces.length, (index) => startOf(home, workspaces[index] as WorkspaceView)),
    );
    const [without = NaN, ...inside] = workspaces.map((_, index) =>
      median(rounds.map((round) => round[index] ?? NaN)),
    );
    return inside.map((ms, index) => ({
      measure: `Starting the demo agent in the sandbox, with ${index === 0 ? 'an open' : 'a closed'} network, median`,
      reprise: `${rounded(ms)} ms`,
      baseline: `${rounded(without)} ms`,
      result: `${rounded(ms - without)} ms more`,
      target: `under ${TARGET_MS} ms more`,
      isMet: ms - without < TARGET_MS,
    }));
  });
