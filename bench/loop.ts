import { ok } from 'node:assert/strict';
import type { McpServer } from '@agentclientprotocol/sdk';
import type { Page, StoredEvent } from '#events';
import { demoLaunch, DirectAgent } from './direct-agent.js';
import { median, mediansInTurn, millisecondsOf, repeat, rounded, type Benchmark } from './figure.js';
import { Home } from './home.js';
import { adding, CLAIM, expectNewFiles, runJob, scripted, workspaceWithCheck } from './jobs.js';
import { repositoryIn, shell } from './repository.js';
import { serveTool } from './tool-server.js';

const TASKS = 7;
const ROUNDS = 3;
const CHECK = 'test -f first';
const TARGET_MS = 200;

const COMMANDS = Array.from({ length: TASKS }, (_, at) => adding(`task-${at}`));

/** From one task's turn to the next one's. */
async function perTaskInLoop(home: Home): Promise<number> {
  const { id, dir } = await workspaceWithCheck(home, await repositoryIn(home, 'touch first'), CHECK);
  await runJob(home, id, COMMANDS);
  await expectNewFiles(home, dir, TASKS);
  const eventsOf = async (type: string) =>
    (await home.api.get<Page<StoredEvent>>(`/events?workspaceId=${id}&type=${type}`)).items;
  ok((await eventsOf('CheckRan')).length > TASKS);
  const starts = (await eventsOf('TurnStarted')).map(({ time }) => Date.parse(time));
  return median(starts.slice(1, TASKS + 1).map((start, at) => start - (starts[at] ?? NaN)));
}

async function perTaskDirectly(home: Home): Promise<number> {
  const cwd = await repositoryIn(home, 'touch first');
  const launch = demoLaunch(home, home.folder());
  const mcpServers: McpServer[] = [await serveTool(CLAIM.tool)];
  async function task(command?: string): Promise<void> {
    const agent = new DirectAgent(launch, cwd);
    await agent.initialize();
    const { sessionId } = await agent.acp.request('session/new', { cwd, mcpServers });
    await (
      await agent.prompt(sessionId, scripted({ do: 'run', command }, { ...CLAIM, input: {} }))
    ).end;
    await agent.close();
    await shell(home, cwd, CHECK);
  }
  const times = await repeat(TASKS, (at) => millisecondsOf(() => task(COMMANDS[at])));
  await expectNewFiles(home, cwd, TASKS);
  return median(times);
}

export const loop: Benchmark = () =>
  Home.use({}, async (home) => {
    const [ours, direct] = await mediansInTurn(
      ROUNDS,
      () => perTaskInLoop(home),
      () => perTaskDirectly(home),
    );
    return [
      {
        measure: 'One task of a loop, against starting the demo agent and running the check directly',
        reprise: `${rounded(ours)} ms`,
        baseline: `${rounded(direct)} ms`,
        result: `${rounded(ours - direct)} ms more`,
        target: `at most ${TARGET_MS} ms more`,
        isMet: ours - direct <= TARGET_MS,
      },
    ];
  });
