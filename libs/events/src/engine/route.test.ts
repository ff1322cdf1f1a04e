import { expect, it } from 'vitest';
import { addressOf } from './route.js';

it('fills a route’s parameters and query, escaped, and leaves out what is undefined', () => {
  const input = { id: 'a/b', taskId: '$&', query: { q: 'x&y', after: 0, limit: undefined } };
  expect(addressOf('GET /workspaces/:id/tasks/:taskId', input)).toEqual({
    method: 'GET',
    path: '/workspaces/a%2Fb/tasks/%24%26?q=x%26y&after=0',
  });
  expect(addressOf('DELETE /sign-in', {})).toEqual({ method: 'DELETE', path: '/sign-in' });
});
