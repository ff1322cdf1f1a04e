import { queryOptions } from '@tanstack/react-query';
import { read } from '../../engine/api/request';
import type { Reference } from '../../engine/api/api-documents';

/** What a `$ref` points to within its document. Anything else stands for itself. */
export function resolve<Target extends object>(document: object, node: Target | Reference): Target {
  if (!('$ref' in node)) return node;
  const steps = node.$ref
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  const target = steps.reduce<object>((parent, step) => Reflect.get(parent, step) ?? {}, document);
  return resolve(document, target as Target);
}

export const openApiQuery = queryOptions({
  queryKey: ['document', 'openapi'],
  queryFn: () => read('GET /openapi.json'),
  staleTime: 'static',
});

export const asyncApiQuery = queryOptions({
  queryKey: ['document', 'asyncapi'],
  queryFn: () => read('GET /asyncapi.json'),
  staleTime: 'static',
});
