import type { z } from 'zod';

const METHODS = ['GET', 'POST', 'PATCH', 'DELETE'] as const;

/** A method and a path pattern under `/api`, such as `POST /workspaces/:id/retry`. */
export type RoutePattern = `${(typeof METHODS)[number]} /${string}`;

export type RouteSchemas = { answer: z.ZodType } & (
  { query?: z.ZodType; body?: never } | { body?: z.ZodType; query?: never }
);

export function splitRoute(route: RoutePattern) {
  const [name, pattern] = route.split(' ');
  const method = METHODS.find((each) => each === name);
  if (!method || !pattern) throw new Error(`${route} is no route.`);
  return { method, pattern };
}

/** Where a client sends a `RouteInput`. The path is under `/api`, and includes the query. */
export function addressOf(route: RoutePattern, input: { query?: object }) {
  const { method, pattern } = splitRoute(route);
  const params = new Map<string, unknown>(Object.entries(input));
  const path = pattern.replace(/:(\w+)/g, (_, name: string) => encodeURIComponent(String(params.get(name))));
  const query = Object.entries(input.query ?? {})
    .filter(([, value]) => value !== undefined)
    .map(([name, value]): [string, string] => [name, String(value)]);
  return { method, path: query.length > 0 ? `${path}?${new URLSearchParams(query).toString()}` : path };
}
