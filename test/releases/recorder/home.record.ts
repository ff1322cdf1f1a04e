import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { Clock } from '../../support/clock.js';
import { printOutputOnFailure } from '../../support/lifecycle.js';
import { writeFiles } from '../../support/sandbox.js';
import { BuiltCheckout } from '../built-checkout.js';
import { ask, type FrozenAnswer, type Question } from '../home/answers.js';
import { FrozenHome, installForge } from '../home/frozen-home.js';
import { freezeDatabase, freezeFiles } from './freeze-home.js';
import { needsTheHost, questionsFor } from './questions.js';
import { checkout, release } from './release-to-freeze.js';
import * as automation from './scenes/automation.js';
import * as chats from './scenes/chats.js';
import * as delivery from './scenes/delivery.js';
import * as faults from './scenes/faults.js';
import { resumeAll } from './scenes/resuming.js';
import { unfinishedWork } from './scenes/unfinished.js';

const demoAgent = (startup: object) => ({
  command: 'node',
  args: [join(checkout, 'dist/apps/demo-agent/src/main.js')],
  env: { DEMO_AGENT_STARTUP: JSON.stringify(startup) },
});
const agents = {
  scarce: demoAgent({}),
  fussy: demoAgent({ exitUnless: 'open' }),
  slow: demoAgent({ waitFor: 'open' }),
};
const claude = { command: 'node', args: [fileURLToPath(new URL('claude-stand-in.js', import.meta.url))] };
const GIT_CONFIG = '[user]\nname = Owner\nemail = owner@example.com\n[protocol "https"]\nallow = never\n';

const REPEATED = { key: 'sent-twice', body: { title: 'Once', key: 'once' } };

/** Reports every scene that fails, since a recording takes minutes. */
async function together(...scenes: Promise<void>[]): Promise<void> {
  const failures = (await Promise.allSettled(scenes)).flatMap((scene) =>
    scene.status === 'rejected' ? scene.reason : [],
  );
  if (failures.length > 0) throw new AggregateError(failures, 'Scenes failed.');
}

async function expectEveryEventType({ api }: BuiltCheckout): Promise<void> {
  const { channels } = await api.get('/asyncapi.json');
  // An erased event does not show that its shape can be read, but a deletion always erases its own request.
  const readable = (await api.events()).filter(
    ({ type, erased }) => !erased || type === 'WorkspaceDeletionRequested',
  );
  const stored = new Set<string>(readable.map(({ type }) => type));
  expect(Object.keys(channels.events.messages).filter((type) => !stored.has(type))).toEqual([]);
}

it('freezes a home', async () => {
  const clock = new Clock();
  const config = { agents: { ...agents, claude }, autoResume: true, retryDelaysSeconds: [0.1] };
  const reprise = new BuiltCheckout(checkout, { ...clock.options, config, ownPostgres: true });
  printOutputOnFailure(reprise);
  onTestFinished(() => reprise.remove());
  await reprise.prepare();
  installForge(reprise);
  writeFiles(reprise.sandbox.env.HOME, { '.gitconfig': GIT_CONFIG });
  // It starts behind, so that it agrees with Postgres's clock from then on.
  clock.advance(-automation.SCHEDULES_TAKE_MS);
  await reprise.start();

  await automation.schedules(reprise, clock);
  await faults.parkedRequests(reprise);
  await together(
    chats.automaticResume(reprise),
    chats.claudesOwnSignals(reprise),
    faults.troubledWorkspace(reprise),
  );
  await faults.crash(reprise, { agents, retryDelaysSeconds: [0.1] });
  await together(
    chats.conversation(reprise),
    resumeAll(reprise),
    automation.tasks(reprise),
    automation.completedLoop(reprise),
    automation.stoppedLoop(reprise),
    automation.endedPlans(reprise),
    delivery.commitAndMerge(reprise),
    delivery.pullRequest(reprise),
    delivery.deletedRootOfACrew(reprise),
  );
  const manifest = await unfinishedWork(reprise);
  const { workspaceId } = await reprise.api.get(`/sessions/${manifest.planSessionId}`);
  const headers = { 'idempotency-key': REPEATED.key };
  const first = await reprise.api.call('POST', `/workspaces/${workspaceId}/tasks`, {
    body: REPEATED.body,
    headers,
  });
  expect(first.status).toBe(201);
  await expectEveryEventType(reprise);
  await reprise.kill();

  release.writeJson('home/manifest.json', { frozenAt: new Date(), ...manifest });
  release.writeJson('home/files.json', freezeFiles(reprise));
  release.writeText('home/database.sql', await freezeDatabase(reprise));
});

async function restored(): Promise<FrozenHome> {
  const home = new FrozenHome(release, checkout);
  onTestFinished(() => home.reprise.remove());
  await home.restore();
  return home;
}

async function answersTo(questions: Question[], home: FrozenHome): Promise<FrozenAnswer[]> {
  const answers: FrozenAnswer[] = [];
  for (const question of questions) answers.push({ ...question, answer: await ask(home, question) });
  return answers;
}

/** Health tells the log's position, which a start moves. The two documents are frozen with the contract. */
const NOT_ASKED = ['/api/health', '/api/openapi.json', '/api/asyncapi.json', '/metrics'];

function expectEveryRoute(answers: FrozenAnswer[]): void {
  const answered = answers.flatMap(({ path, answer }) =>
    answer.status === 200 ? `/api${path.split('?')[0]}` : [],
  );
  const unanswered = Object.entries(release.contract().openapi.paths).filter(([route, { get }]) => {
    const pattern = new RegExp(`^${route.replaceAll(/\{\w+\}/g, '[^/]+')}$`);
    return get && !NOT_ASKED.includes(route) && !answered.some((path) => pattern.test(path));
  });
  expect(unanswered.map(([route]) => route)).toEqual([]);
}

it('freezes the answers that the release gives from that home', async () => {
  const left = await restored();
  await left.startGatewayAlone();
  const questions = await questionsFor(left);
  const forTheHost = questions.filter(needsTheHost);
  const asLeft = await answersTo(
    questions.filter((question) => !needsTheHost(question)),
    left,
  );

  const up = await restored();
  await up.startAll();
  const { workspaceId } = await up.reprise.api.get(`/sessions/${up.manifest.planSessionId}`);
  const repeats = [REPEATED, { ...REPEATED, body: { title: 'Other' } }].map((repeat) => ({
    path: `/workspaces/${workspaceId}/tasks`,
    repeat,
  }));
  const onceUp = await answersTo(
    [...forTheHost, ...repeats, { path: `/workspaces/${workspaceId}/tasks` }],
    up,
  );

  expect([...asLeft, ...onceUp].filter(({ answer }) => answer.status >= 500)).toEqual([]);
  expectEveryRoute([...asLeft, ...onceUp]);
  release.writeJson('answers/as-left.json', asLeft);
  release.writeJson('answers/once-up.json', onceUp);
});
