import { describe, expect, it } from 'vitest';
import { outcomeSchemas, requestSchemas } from '#events';
import { query } from '../support/database.js';
import { script } from '../support/demo-agent.js';
import { publish } from '../support/publisher.js';
import { sharedServices } from '../support/services.js';

const reprise = sharedServices({ config: { publisherRequests: ['TaskRequested'] } });

async function metrics(): Promise<string[]> {
  const response = await fetch(`${reprise.url}/metrics`, {
    headers: { authorization: `Bearer ${reprise.token}` },
  });
  return (await response.text()).split('\n');
}

it('parks a message that keeps failing, shows it to the owner, and serves the next', async () => {
  const loop = await reprise.loop();
  const workspaceId = loop.workspace.id;
  await query(reprise.postgres.url, `alter table tasks add constraint unlucky check (title <> 'Unlucky')`);

  const failing = publish(reprise, 'TaskRequested', { workspaceId, title: 'Unlucky' });
  expect(await publish(reprise, 'TaskRequested', { workspaceId, title: 'Next' })).toMatchObject({ ok: true });

  expect(await failing).toMatchObject({ ok: false, code: 'internal_error' });
  const { items } = await reprise.api.get('/parked-requests');
  expect(items).toMatchObject([
    { requestType: 'TaskRequested', source: 'ci', error: expect.stringContaining('unlucky') },
  ]);
  expect(JSON.parse(items[0].content)).toEqual({ workspaceId, title: 'Unlucky' });
  expect(await reprise.api.get('/overview')).toMatchObject({ parkedCount: 1, needsYouCount: 1 });
  await expect
    .poll(metrics)
    .toEqual(
      expect.arrayContaining([
        'reprise_parked_requests 1',
        'reprise_consumer_lag_requests{service="loop"} 0',
      ]),
    );

  await reprise.api.delete(`/parked-requests/${items[0].id}`);
  expect(await reprise.api.get('/overview')).toMatchObject({ parkedCount: 0, needsYouCount: 0 });
});

it('counts requests, turns and blocked loops for Prometheus', async () => {
  const loop = await reprise.loop({ work: [['Nothing.']] });
  await loop.startOn(['Work'], { limits: { maxIterations: 1 } });
  const chat = await reprise.chat(script({ do: 'hang' }));
  await Promise.all([chat.reaches('hang'), loop.until('blocked')]);

  await expect
    .poll(metrics)
    .toEqual(
      expect.arrayContaining([
        'reprise_request_duration_seconds_count{type="LoopRequested",result="accepted"} 1',
        'reprise_turns{status="running"} 1',
        'reprise_turns{status="queued"} 0',
        'reprise_blocked_loops 1',
        'reprise_relay_lag_events 0',
        'reprise_host_online{host="local"} 1',
      ]),
    );
});

describe('the reference', () => {
  it('describes a route’s parameters, body and answer', async () => {
    const { openapi, paths } = await reprise.api.get('/openapi.json');
    const { parameters, requestBody, responses } = paths['/api/workspaces/{id}/tasks'].post;

    expect(openapi).toBe('3.1.0');
    expect(parameters.map(({ name }) => name)).toEqual(['id', 'Idempotency-Key']);
    expect(requestBody.content['application/json'].schema).toMatchObject({
      required: ['title'],
      properties: { title: { maxLength: 500 } },
    });
    expect(responses[201].content['application/json'].schema.required).toContain('status');
    expect(paths['/api/events'].get.parameters.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['after', 'type']),
    );
  });

  it('describes every request on its subject, and every outcome', async () => {
    const { channels, components } = await reprise.api.get('/asyncapi.json');

    expect(Object.keys(components.messages)).toEqual([
      ...Object.keys({ ...requestSchemas, ...outcomeSchemas }),
      'Receipt',
    ]);
    expect(channels.TaskMarkedDone.address).toBe('reprise.requests.loop.TaskMarkedDone');
    expect(components.messages.PlanActionRequested.payload.properties.data.required).toEqual([
      'action',
      'sessionId',
    ]);
  });
});
