import { jetstream } from '@nats-io/jetstream';
import { ClientProxyFactory, Transport } from '@nestjs/microservices';
import { lastValueFrom } from 'rxjs';
import { expect, it, onTestFinished } from 'vitest';
import type { Receipt, RequestType } from '#events';
import { proposal, script } from '../support/demo-agent.js';
import { startReprise } from '../support/lifecycle.js';
import { connectTo, receiptOf, subjectOf } from '../support/publisher.js';
import type { Reprise } from '../support/reprise.js';

type Send = (subject: string, event: object) => unknown;

async function waysToPublish({ nats: { publisherUrl } }: Reprise) {
  const nats = await connectTo(publisherUrl);
  const { host, username: user, password: pass } = new URL(publisherUrl);
  const nest = ClientProxyFactory.create({
    transport: Transport.NATS,
    options: { servers: [host], user, pass },
  });
  onTestFinished(() => nats.close());
  onTestFinished(() => nest.close());
  const ways: Record<string, Send> = {
    jetstream: (subject, event) => jetstream(nats).publish(subject, JSON.stringify(event)),
    plain: (subject, event) => nats.publish(subject, JSON.stringify(event)),
    nest: (subject, event) => lastValueFrom(nest.emit(subject, event)),
  };
  return { nats, ways };
}

/** A session to resume, a plan to approve and a task to finish. */
async function waitingWork(reprise: Reprise) {
  const [chat, plan] = await Promise.all([
    reprise.chat(script({ do: 'crash' }, 'Back.')),
    reprise.plan(proposal(['One.'], ['Two.'])),
  ]);
  await chat.until('interrupted');
  const task = await reprise.api.post(`${chat.workspace.path}/tasks`, { title: 'Build' });
  const requests: [RequestType, object][] = [
    ['TaskMarkedDone', { workspaceId: chat.workspace.id, taskId: task.id }],
    ['ResumeAllRequested', { sessionIds: [chat.id] }],
    ['PlanActionRequested', { sessionId: plan.chat.id, action: 'go', gate: await plan.gate() }],
  ];
  return { chat, plan, requests };
}

it('acts once on each request sent twice, by JetStream, a plain publish or Nest, with the gateway down', async () => {
  const reprise = await startReprise({ separate: true });
  const { nats, ways } = await waysToPublish(reprise);
  const cases = await Promise.all(
    Object.entries(ways).map(async ([way, send]) => ({ way, send, ...(await waitingWork(reprise)) })),
  );
  await reprise.kill('gateway');

  const receipts: Receipt[] = [];
  for (const { way, send, chat, plan, requests } of cases) {
    for (const [type, data] of requests) {
      const request = { id: `${way}-${type}`, type, data };
      const sendOnce = () => receiptOf(nats, request, (event) => send(subjectOf(type), event));
      const [first, second] = await Promise.all([sendOnce(), sendOnce()]);
      expect(first).toMatchObject({ id: request.id, ok: true });
      expect(second).toEqual(first);
      receipts.push(first);
    }
    await expect.poll(() => chat.journal.of('prompt')).toHaveLength(2);
    await expect.poll(() => plan.stagesPrompted()).toEqual([1]);
  }

  await reprise.start();
  for (const receipt of receipts) expect(await reprise.api.get(`/requests/${receipt.id}`)).toEqual(receipt);
  for (const { chat, plan } of cases) {
    await chat.until('idle');
    await plan.until('awaiting');
    expect(chat.journal.of('prompt')).toHaveLength(2);
    expect(plan.stagesPrompted()).toEqual([1]);
  }
  for (const type of ['TaskCompleted', 'ResumeAllStarted', 'PlanStageStarted']) {
    expect(await reprise.api.events({ type })).toHaveLength(cases.length);
  }
});
