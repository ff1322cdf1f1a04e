import { expect } from 'vitest';
import type { Clock } from '../../../support/clock.js';
import { delegate } from '../../../support/crews.js';
import { claim, mcp, PASSED, proposal, script } from '../../../support/demo-agent.js';
import type { Reprise } from '../../../support/reprise.js';
import { review, verdict } from '../../../support/reviews.js';
import { until } from '../../../support/until.js';
import { happened } from './happened.js';

export const SCHEDULES_TAKE_MS = 120_000;

export async function schedules(reprise: Reprise, clock: Clock): Promise<void> {
  const { workspace } = await reprise.chat(undefined, { permissionMode: 'auto' });
  const { api, path } = workspace;
  const prompt = script(mcp('cancel_wakeup'), 'On time.');
  await api.post(`${path}/wakeup`, { delaySeconds: 3600, prompt });
  const cron = await api.post(`${path}/crons`, { expression: '* * * * *', prompt, timeZone: 'UTC' });
  clock.advance(SCHEDULES_TAKE_MS);
  await happened(workspace, 'ScheduleRearmed');
  await api.delete(`${path}/schedules/${cron.id}`);
  await happened(workspace, 'TurnEnded');
  await workspace.until('ready');

  await api.post(`${path}/crons`, { expression: '0 9 29 2 *', prompt, timeZone: 'Europe/Paris' });
  await api.post(`${path}/wakeup`, { delaySeconds: 6 * 86_400, prompt });
}

export async function tasks(reprise: Reprise): Promise<void> {
  const { api, path } = await reprise.workspace({ name: 'Tasks' });
  await api.post(`${path}/task-list`, { text: '- [ ] Sweep\n- [ ] Dust' });
  const task = `${path}/tasks/${(await api.post(`${path}/tasks`, { title: 'Paint', key: 'paint' })).id}`;
  const change = { title: 'Paint it', description: 'Teal', sortOrder: 0, isAcceptanceCriterion: true };
  await api.patch(task, { ...change, status: 'in_progress' });
  await api.patch(task, { status: 'pending' });
  await api.post(`${task}/done`, { verification: PASSED });
  await api.delete(`${path}/tasks/${(await api.get(`${path}/tasks`)).items.at(-1).id}`);
}

export async function completedLoop(reprise: Reprise): Promise<void> {
  const findings = [verdict('Add a test'), 'A test is missing.'];
  const loop = await reprise.loop(
    {
      grooming: [
        [mcp('create_task', { title: 'Greet', is_acceptance_criterion: true }), mcp('mark_auto_loop_ready')],
      ],
      work: [[{ do: 'crash' }], [delegate('Helper', 'Helped.')], [claim()]],
      finalization: [[claim()], [{ do: 'write', path: 'done.txt', text: 'Hello\n' }, claim()]],
      review: [[verdict()], findings],
      report: [['Noted.']],
    },
    {
      name: 'Completed loop',
      path: reprise.repository(),
      checks: [{ name: 'unit', command: 'test -f done.txt' }],
    },
  );
  await loop.start({ goal: 'Greet the user', finalReview: {} });
  await loop.until('completed');

  const reviewer = await review(loop.workspace, findings);
  await happened(loop.workspace, 'ReviewReturned');
  await reprise.api.post(`${reviewer.path}/findings-as-tasks`);
}

export async function stoppedLoop(reprise: Reprise): Promise<void> {
  const loop = await reprise.loop(
    {
      work: [[mcp('ask_owner', { question: 'Which colour?', options: ['Red', 'Teal'] })]],
      intake: [['Reading.', { do: 'wait', path: 'go' }, { do: 'crash' }], ['Taken in.']],
    },
    { name: 'Stopped loop' },
  );
  const { api, workspace } = loop;
  await loop.startOn(['Paint']);
  await loop.until({ state: 'waiting', reason: 'question' });
  const [question] = (await api.get(`${workspace.path}/questions`)).items;
  await api.post(`${workspace.path}/questions/${question.id}/answer`, { answer: 'Teal' });
  await happened(workspace, 'QuestionAsked', 2);
  await loop.start({ limits: { maxIterations: 20 }, fallback: 'slow' });

  const instruct = async (content: string) =>
    `${loop.path}/messages/${(await api.post(`${loop.path}/messages`, { content, clientMessageId: content })).id}`;
  const first = await instruct('Use a brush');
  await until(() => expect(loop.journal.of('step').map((step) => step.do)).toContain('wait'));
  await api.patch(await instruct('Use a roller'), { action: 'cancel' });
  workspace.write('go');
  await loop.until('blocked');
  await api.patch(first, { action: 'retry' });
  await loop.start();
  await happened(workspace, 'InstructionDelivered');
  await api.patch(first, { action: 'retire' });
  await api.delete(loop.path);
}

export async function endedPlans(reprise: Reprise): Promise<void> {
  const checks = [{ name: 'unit', command: 'test ! -f broken' }];
  const plan = await reprise.plan(proposal(['Done.']), { name: 'Ended plans', checks });
  await plan.approve('go all');
  await plan.until('completed');

  await plan.chat.send(proposal([{ do: 'write', path: 'broken', text: '' }, 'Broken.']));
  await plan.approve('go');
  await happened(plan.workspace, 'PlanStageFailed');
  await plan.act('cancel');

  const reviewer = await review(plan.workspace, [{ do: 'hang' }]);
  await reviewer.reaches('hang');
  await reviewer.stop();
  await happened(plan.workspace, 'ReturnDropped');
}
