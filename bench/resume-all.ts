import assert from 'node:assert/strict';
import { cpSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { ResumeRunView } from '#events';
import { readConfig } from '#platform';
import { demoLaunch, DirectAgent } from './direct-agent.js';
import { rounded, type Benchmark } from './figure.js';
import { Home } from './home.js';
import { messageAll, openSessions, untilAllSpeak } from './sessions.js';

const SESSIONS = 200;
const TARGET = 1.2;
const RESUMED = 'Going on.';

/** It is cut at the first `hang`. Once resumed it stays at work, as a real agent would. */
const REQUEST = `@script ${JSON.stringify([
  { do: 'say', text: 'Starting.' },
  { do: 'hang' },
  { do: 'say', text: RESUMED },
  { do: 'hang' },
])}`;

const ALL_RESUMED = Array<string>(SESSIONS).fill(RESUMED);

/** Loads copies of the same conversations. As in Reprise, an agent counts as starting until it is prompted. */
async function resumeDirectly(home: Home): Promise<number> {
  const config = readConfig(home.path);
  const [cwd, state] = [home.folder(), home.folder()];
  cpSync(join(home.path, 'agents', 'demo'), state, { recursive: true });
  const conversationIds = readdirSync(state)
    .map((file) => basename(file, '.json'))
    .values();
  const demo = demoLaunch(home, state);
  const agents: DirectAgent[] = [];
  const replies: Promise<{ firstText: string }>[] = [];

  async function startInTurn(): Promise<void> {
    for (const sessionId of conversationIds) {
      const agent = new DirectAgent(demo, cwd);
      agents.push(agent);
      await agent.initialize();
      await agent.acp.request('session/load', { sessionId, cwd, mcpServers: [] });
      replies.push(agent.prompt(sessionId, REQUEST));
    }
  }

  try {
    const start = performance.now();
    await Promise.all(Array.from({ length: config.coldStartConcurrency }, startInTurn));
    const firstTexts = (await Promise.all(replies)).map(({ firstText }) => firstText);
    const milliseconds = performance.now() - start;
    assert.deepEqual(firstTexts, ALL_RESUMED);
    return milliseconds;
  } finally {
    await Promise.all(agents.map((agent) => agent.close()));
  }
}

async function resumeThroughReprise(home: Home, sessionIds: string[]): Promise<number> {
  let runId = '';
  const { milliseconds, firstTexts } = await untilAllSpeak(home, sessionIds, async () => {
    ({ runId } = await home.api.post<{ runId: string }>('/sessions/resume-all'));
  });
  assert.deepEqual(firstTexts, ALL_RESUMED);
  assert.equal((await home.api.get<ResumeRunView>(`/resume-runs/${runId}`)).resumed.length, SESSIONS);
  return milliseconds;
}

export const resumeAll: Benchmark = () =>
  Home.use({ config: { maxRunningTurns: SESSIONS } }, async (home) => {
    const sessionIds = await openSessions(home, SESSIONS);
    await messageAll(home, sessionIds, REQUEST);
    await home.stop();
    const direct = await resumeDirectly(home);
    await home.start();
    const ours = await resumeThroughReprise(home, sessionIds);
    return [
      {
        measure: `Resume all, ${SESSIONS} sessions of the demo agent`,
        reprise: `${rounded(ours / 1000)} s`,
        baseline: `${rounded(direct / 1000)} s`,
        result: `${rounded(ours / direct)}×`,
        target: `within ${TARGET}×`,
        isMet: ours / direct <= TARGET,
      },
    ];
  });
