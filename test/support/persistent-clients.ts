import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import type { TaskView } from '#events';
import type { Api } from './api.js';
import { until } from './until.js';
import type { Workspace } from './workspace.js';

/** What the API asks of a client: with no verdict, it repeats the request under the same key, on the next gateway. */
export function postUntilAnswered(gateways: Api[], path: string, body: object) {
  const request = { body, headers: { 'idempotency-key': randomUUID() } };
  let attempt = 0;
  return until(async () => {
    const answer = await gateways[attempt++ % gateways.length].call('POST', path, request);
    expect(answer.status).not.toBeOneOf([503, 504]);
    return answer;
  });
}

/** Keeps requests in flight on every gateway, by adding tasks from four clients until told to end. */
export function keepAddingTasks(workspace: Workspace, gateways: Api[]) {
  const path = `${workspace.path}/tasks`;
  const added: string[] = [];
  let isEnding = false;
  const clients = Promise.all(
    [gateways, gateways, gateways.toReversed(), gateways.toReversed()].map(async (order, client) => {
      // The last task of each is begun after the end is called, and so after the fault.
      for (let count = 0, isLast = false; !isLast; count++) {
        isLast = isEnding;
        const title = `Task ${count} of client ${client}`;
        expect(await postUntilAnswered(order, path, { title })).toMatchObject({ status: 201 });
        added.push(title);
        // The rest of the test needs the processor too, and one page must hold the tasks.
        if (count === 100) await until(() => expect(isEnding).toBe(true));
      }
    }),
  );
  return {
    isUnderWay: () => until(() => expect(added.length).toBeGreaterThan(8)),
    async endWithEachOnce() {
      isEnding = true;
      await clients;
      const tasks: TaskView[] = (await workspace.api.get(`${path}?limit=1000`)).items;
      expect(tasks.map(({ title }) => title).toSorted()).toEqual(added.toSorted());
    },
  };
}
