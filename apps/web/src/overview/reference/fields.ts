import type { Schema } from '../../engine/api/api-documents';
import { resolve } from './documents';

/** A schema may contain itself. */
const MAX_DEPTH = 5;

export interface Field {
  name: string;
  type: string;
  optional: boolean;
  description: string;
  fields: Field[];
}

const variantsOf = (schema: Schema) => schema.anyOf ?? schema.oneOf;
const union = (types: string[]) => [...new Set(types)].join(' | ');

function typeOf(document: object, given: Schema): string {
  const schema = resolve<Schema>(document, given);
  const values = 'const' in schema ? [schema.const] : schema.enum;
  if (values) return union(values.map((value) => JSON.stringify(value)));
  const variants = variantsOf(schema) ?? schema.allOf;
  if (variants) return union(variants.map((variant) => typeOf(document, variant)));
  if (schema.items) return `list of ${typeOf(document, schema.items)}`;
  return schema.format ?? union([schema.type ?? 'any'].flat());
}

/** One list for all of a union's variants. A field that only some of them have is optional. */
function merge(variants: Field[][]): Field[] {
  const objects = variants.filter((fields) => fields.length > 0);
  return [...Map.groupBy(objects.flat(), ({ name }) => name).values()].map((same) => {
    const field = same.reduce((one, other) => ({
      ...one,
      type: union([one, other].flatMap(({ type }) => type.split(' | '))),
      optional: one.optional || other.optional,
    }));
    return same.length < objects.length ? Object.assign(field, { optional: true }) : field;
  });
}

export function fieldsOf(document: object, given: Schema = {}, depth = 0): Field[] {
  if (depth > MAX_DEPTH) return [];
  const schema = resolve<Schema>(document, given);
  const within = (part: Schema) => fieldsOf(document, part, depth);
  if (schema.items) return within(schema.items);
  const own = Object.entries(schema.properties ?? {}).map(([name, property]) => {
    const { description, default: fallback } = resolve<Schema>(document, property);
    const byDefault = fallback !== undefined && `Default: \`${JSON.stringify(fallback)}\``;
    return {
      name,
      type: typeOf(document, property),
      optional: !schema.required?.includes(name),
      description: [description, byDefault].filter(Boolean).join(' '),
      fields: fieldsOf(document, property, depth + 1),
    };
  });
  return [...own, ...(schema.allOf ?? []).flatMap(within), ...merge((variantsOf(schema) ?? []).map(within))];
}
