import type { Contract, Operation } from './contract.js';
import { objectOf, type Schema } from './json-schema.js';
import { schemaBreaks, type Use } from './schema-breaks.js';

/** One thing that a release offers, such as a route, with a schema for each of its sides. */
type Offer = [name: string, sides: Partial<Record<Use, Schema>>];

function route(
  { parameters = [], requestBody, responses, 'x-roles': roles }: Operation,
  api: Contract['openapi'],
) {
  const resolved = (schema: Schema = {}) =>
    schema.$ref ? api.components.schemas[schema.$ref.replace('#/components/schemas/', '')] : schema;
  const bodies = Object.entries(requestBody?.content ?? {}).map(([type, { schema }]) => ({
    name: `body(${type})`,
    schema: resolved(schema),
    required: requestBody?.required,
  }));
  const answers = Object.entries(responses).flatMap(([status, { content = { empty: {} } }]) =>
    Object.entries(content).map(([type, { schema }]) => ({
      name: `${status}(${type})`,
      schema: resolved(schema),
    })),
  );
  const given = parameters.map((parameter) => ({ ...parameter, name: `${parameter.in}.${parameter.name}` }));
  return {
    input: objectOf([...given, ...bodies, { name: 'role', schema: { enum: roles } }]),
    answer: objectOf(answers),
  };
}

function offersOf({ openapi, asyncapi, tools, commands, streams, metrics }: Contract): Offer[] {
  const messageUse = (name: string): Use => {
    if (asyncapi.operations[name]?.action === 'receive') return 'input';
    return asyncapi.channels.events?.messages[name] ? 'event' : 'answer';
  };
  return [
    ...Object.entries(openapi.paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]): Offer => [
        `${method.toUpperCase()} ${path}`,
        route(operation, openapi),
      ]),
    ),
    ...Object.entries(asyncapi.components.messages).map(([name, { payload }]): Offer => [
      `message ${name}`,
      { [messageUse(name)]: payload },
    ]),
    ...Object.values(asyncapi.channels).flatMap(({ address, messages }) =>
      Object.keys(messages).map((name): Offer => [`subject ${address ?? 'replyto'} of ${name}`, {}]),
    ),
    ...Object.entries(tools).map(([name, tool]): Offer => [`tool ${name}`, { input: tool.inputSchema }]),
    ...Object.entries(commands).map(([name, input]): Offer => [name, { input }]),
    ...Object.entries(streams).flatMap(([name, subjects]) =>
      subjects.map((subject): Offer => [`stream ${name} of ${subject}`, {}]),
    ),
    ...Object.entries(metrics).map(([name, type]): Offer => [`${type} ${name}`, {}]),
  ];
}

/** Each way in which a program written against a release would fail today. What is only added is none. */
export function contractBreaks(released: Contract, today: Contract): string[] {
  const offered = new Map(offersOf(today));
  return offersOf(released).flatMap(([name, before]) => {
    const after = offered.get(name);
    if (!after) return `${name} is removed`;
    return (['input', 'answer', 'event'] as const).flatMap((use) => {
      const [was, is] = [before[use], after[use]];
      if (!was || JSON.stringify(was) === JSON.stringify(is)) return [];
      return is ? schemaBreaks(was, is, use, `${name}: ${use}`) : `${name} is no longer an ${use}`;
    });
  });
}
