import { expectTypeOf, it } from 'vitest';
import type { WorkspaceView } from '#events';
import type { Answer, Input, ReadRoute, WriteRoute } from './routes';

// The type check runs these: they fail if the client's types turn loose.

it('gives each route its own answer', () => {
  expectTypeOf<Answer<'GET /workspaces/:id'>>().toEqualTypeOf<WorkspaceView>();
});

it('takes only a route of the table, by its own method', () => {
  expectTypeOf<'GET /nowhere'>().not.toExtend<ReadRoute>();
  expectTypeOf<'GET /workspaces'>().not.toExtend<WriteRoute>();
  expectTypeOf<'POST /workspaces'>().not.toExtend<ReadRoute>();
});

it('asks for the parameters and the body of a route, and for no others', () => {
  type Commit = Input<'POST /workspaces/:id/git/commit'>;
  expectTypeOf<[{ id: string; body: { message: string } }]>().toExtend<Commit>();
  expectTypeOf<[]>().not.toExtend<Commit>();
  expectTypeOf<[{ id: string }]>().not.toExtend<Commit>();
  expectTypeOf<[{ body: { message: string } }]>().not.toExtend<Commit>();
  expectTypeOf<[{ id: string; body: { message: number } }]>().not.toExtend<Commit>();
  expectTypeOf<[{ id: string; body: { force: true } }]>().not.toExtend<Input<'POST /workspaces/:id/retry'>>();
});
