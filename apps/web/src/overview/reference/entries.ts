import type { AsyncApi, Body, Channel, Message, OpenApi, Operation } from '../../engine/api/api-documents';
import { resolve } from './documents';
import { fieldsOf, type Field } from './fields';

/** A route, a request or an outcome. */
export interface Entry {
  group: string;
  method?: string;
  name: string;
  summary: string;
  roles: string[];
  notes: string[];
  parts: { title: string; fields: Field[] }[];
}

const VERBS = { receive: 'Publish it on', send: 'Read it from the log on' };
const PLACES = { path: 'Path', query: 'Query', header: 'Headers' };

function partsOf(
  document: OpenApi,
  { parameters = [], requestBody, responses = {} }: Operation,
): Entry['parts'] {
  const contentOf = (body: Body = {}) =>
    fieldsOf(document, Object.values(resolve(document, body).content ?? {})[0]?.schema);
  const given = Object.entries(PLACES).map(([place, title]) => {
    const here = parameters.map((one) => resolve(document, one)).filter((one) => one.in === place);
    const properties = Object.fromEntries(
      here.map(({ name, description, schema }) => [name, { description, ...schema }]),
    );
    const required = here.filter((one) => one.required).map(({ name }) => name);
    return { title, fields: fieldsOf(document, { properties, required }) };
  });
  const answers = Object.entries(responses).map(([status, body]) => ({
    title: status === 'default' ? 'Refusal' : `Answer ${status}`,
    fields: contentOf(body),
  }));
  return [...given, { title: 'Body', fields: contentOf(requestBody) }, ...answers];
}

export const routesOf = (document: OpenApi): Entry[] =>
  Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      group: operation.tags?.[0]?.replace(/\B[A-Z]/g, (initial) => ` ${initial.toLowerCase()}`) ?? 'Routes',
      method: method.toUpperCase(),
      name: path,
      summary: operation.summary ?? '',
      roles: operation['x-roles'] ?? [],
      notes: [operation.description ?? []].flat(),
      parts: partsOf(document, operation),
    })),
  );

/** The document speaks as Reprise: it receives requests, and sends outcomes. */
export function messagesOf(document: AsyncApi): Entry[] {
  const carried = Object.values(document.operations).flatMap(({ action, channel }) => {
    const { address, messages = {} } = resolve<Channel>(document, channel);
    return Object.values(messages).map((one) => ({
      action,
      address,
      message: resolve<Message>(document, one),
    }));
  });
  return Object.entries(document.components.messages).map(([name, message]) => {
    const ways = carried.filter((way) => way.message === message);
    const fields = fieldsOf(document, message.payload);
    const data = fields.find((field) => field.name === 'data');
    const rest = fields.filter((field) => field !== data);
    return {
      group:
        ways.length === 0
          ? 'Replies'
          : ways.some(({ action }) => action === 'receive')
            ? 'Requests'
            : 'Outcomes',
      name,
      summary: message.summary ?? '',
      roles: [],
      notes: ways.map(({ action, address }) => `${VERBS[action]} \`${address?.replace('{type}', name)}\`.`),
      parts: [
        { title: 'Data', fields: data?.fields ?? [] },
        { title: data ? 'Envelope' : 'Fields', fields: rest },
      ],
    };
  });
}

const namesOf = (fields: Field[]): string[] =>
  fields.flatMap((field) => [field.name, ...namesOf(field.fields)]);

/** Whether each word of the search is somewhere in the entry, its fields' names included. */
export function matches({ group, method, name, summary, roles, parts }: Entry, search: string): boolean {
  const text = [group, method, name, summary, ...roles, ...parts.flatMap(({ fields }) => namesOf(fields))]
    .join(' ')
    .toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}
