// The measuring half of `follow-up`: a program of its own, so that it can run without a network.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LLMock } from '@copilotkit/aimock';
import type { Launch } from '#agents';
import { DirectAgent } from './direct-agent.js';
import { median, repeat } from './figure.js';
import { Home, removeHomesWhenInterrupted } from './home.js';

const WARM_UPS = 5;
const FOLLOW_UPS = 40;
/** Claude tidies up after a turn, which must not be charged to the other side's next one. */
const PAUSE_MS = 200;
const REPLY = 'Done.';

/** Plays one turn to its end, and gives the milliseconds to its first text. */
type Converse = (text: string) => Promise<number>;

function turnOffSuggestions(userHome: string): void {
  mkdirSync(join(userHome, '.claude'));
  writeFileSync(
    join(userHome, '.claude', 'settings.json'),
    JSON.stringify({ promptSuggestionEnabled: false }),
  );
}

async function throughReprise(home: Home): Promise<Converse> {
  const { id } = await home.api.post(`/workspaces/${(await home.workspace()).id}/sessions`);
  const socket = await home.api.subscribe({ after: await home.api.position(), sessionIds: [id] });
  return async (text) => {
    let first: { text: string; at: number } | undefined;
    socket.once('delta', (delta) => (first = { text: delta.text, at: performance.now() }));
    const end = new Promise((resolve) =>
      socket.on('events', (events) => {
        for (const event of events) if (event.type === 'TurnEnded') resolve(event.data.outcome);
      }),
    );
    const start = performance.now();
    await home.api.post(`/sessions/${id}/messages`, { text });
    assert.equal(await end, 'completed');
    socket.off('events');
    assert.equal(first?.text, REPLY);
    return first.at - start;
  };
}

async function directly(agent: DirectAgent, cwd: string): Promise<Converse> {
  await agent.initialize();
  const { sessionId } = await agent.acp.request('session/new', { cwd, mcpServers: [] });
  await agent.acp.request('session/set_mode', { sessionId, modeId: 'default' });
  return async (text) => {
    const start = performance.now();
    const { firstText, end } = await agent.prompt(sessionId, text);
    const elapsed = performance.now() - start;
    assert.equal(firstText, REPLY);
    await end;
    return elapsed;
  };
}

async function compare(home: Home, claude: Launch) {
  const [cwd, HOME] = [home.folder(), home.folder()];
  for (const userHome of [HOME, String(home.env.HOME)]) turnOffSuggestions(userHome);
  const agent = new DirectAgent(
    { ...claude, env: { ...claude.env, HOME, PATH: String(home.env.PATH) } },
    cwd,
  );
  try {
    const [ours, direct] = [await throughReprise(home), await directly(agent, cwd)];
    const rounds = await repeat(WARM_UPS + FOLLOW_UPS, async (index) => ({
      ours: await sleep(PAUSE_MS).then(() => ours(`Do step ${index}.`)),
      direct: await sleep(PAUSE_MS).then(() => direct(`Do step ${index}.`)),
    }));
    const counted = rounds.slice(WARM_UPS);
    return {
      ours: median(counted.map((round) => round.ours)),
      direct: median(counted.map((round) => round.direct)),
    };
  } finally {
    await agent.close();
  }
}

removeHomesWhenInterrupted();
const model = new LLMock({ host: '127.0.0.1', port: 0 });
model.on({ predicate: () => true }, { content: REPLY });
await model.start();
const claude: Launch = {
  command: process.execPath,
  args: process.argv.slice(2),
  env: {
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_API_KEY: 'dummy',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_TELEMETRY: '1',
    DISABLE_AUTOUPDATER: '1',
  },
};
const config = { defaultAgent: 'claude', agents: { claude } };
const medians = await Home.use({ config }, (home) => compare(home, claude)).finally(() => model.stop());
console.log(JSON.stringify(medians));
