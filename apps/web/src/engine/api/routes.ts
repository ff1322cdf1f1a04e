import type { Problem, RouteInput, RouteKey, Routes } from '#events';
import type { AsyncApi, OpenApi } from './api-documents';

export type ReadRoute = Extract<RouteKey, `GET ${string}`>;
export type WriteRoute = Exclude<RouteKey, ReadRoute>;

/** The table leaves these two open, since other standards define them. */
interface Documents {
  'GET /openapi.json': { answer: OpenApi };
  'GET /asyncapi.json': { answer: AsyncApi };
}

export type Answer<Key extends RouteKey> = (Routes & Documents)[Key]['answer'];

/** The argument that follows a route. It may be left out if all its parts may. */
export type Input<Key extends RouteKey> =
  Partial<RouteInput<Key>> extends RouteInput<Key> ? [input?: RouteInput<Key>] : [input: RouteInput<Key>];

/** A problem, with the members that some codes add to it. */
export interface DetailedProblem extends Problem {
  files?: string[];
  operationId?: string;
  runId?: string;
}
