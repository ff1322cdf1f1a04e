import { Body, Delete, Get, Patch, Post, Query } from '@nestjs/common';
import { routeSchemas, splitRoute, type Parsed, type RouteKey, type RouteSchemas } from '#events';
import { Endpoint } from './endpoint.js';
import type { Rule } from './rules.js';

const MAPPINGS = { GET: Get, POST: Post, PATCH: Patch, DELETE: Delete };

type Handler<Key extends RouteKey> = (
  input: Parsed<Key, 'body' | 'query'>,
  ...others: never[]
) => Parsed<Key, 'answer'> | Promise<Parsed<Key, 'answer'>>;

/**
 * Serves a route of the table that clients are typed by, and holds the handler to its types.
 * The route's body or query, if it has one, is checked and given as the handler's first parameter.
 */
export const Route =
  <Key extends RouteKey>(key: Key, rule: Rule, summary: string) =>
  (target: object, name: string, descriptor: { value?: Handler<Key> }): void => {
    const { method, pattern } = splitRoute(key);
    const { body, query, answer }: RouteSchemas = routeSchemas[key];
    if (body) Body({ schema: body })(target, name, 0);
    if (query) Query({ schema: query })(target, name, 0);
    MAPPINGS[method](pattern)(target, name, descriptor);
    Endpoint(rule, summary, answer)(target, name, descriptor);
  };
