import { expect } from 'vitest';
import { claim } from '../demo-agent.js';
import { until } from '../until.js';

export const FILES = { 'add.js': 'export const add = (a, b) => a - b;\n' };
export const CHECKS = [{ name: 'unit', command: 'grep -q "a + b" add.js' }];

/** An attempt that writes a file, leaves it uncommitted, and claims its task. */
export const writes = (path, text = '') => [{ do: 'write', path, text }, claim()];
export const FIX = writes('add.js', 'export const add = (a, b) => a + b;\n');

/** A workspace's pull request, as its owner follows it. */
export function following(workspace) {
  const { api } = workspace;
  const path = `${workspace.path}/pull-request`;
  return {
    path,
    until: (expected) =>
      until(async () => {
        const status = await api.get(`${path}/status`);
        expect(status, JSON.stringify(status.problem)).toMatchObject(expected);
        return status;
      }),
    /** Once Reprise has looked twice, it has acted on all that the forge shows now. */
    async settle() {
      await api.post(`${path}/refresh`);
      return api.post(`${path}/refresh`);
    },
  };
}

export const repliesIn = ({ comments }) =>
  comments.filter(({ author }) => author === 'owner').map(({ text }) => text);
