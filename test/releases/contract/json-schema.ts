/** The keywords that zod writes. */
export interface Schema {
  $ref?: string;
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
  type?: string | string[];
  enum?: unknown[];
  const?: unknown;
  default?: unknown;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  propertyNames?: Schema;
  items?: Schema;
  pattern?: string;
  format?: string;
  multipleOf?: number;
  minimum?: number;
  exclusiveMinimum?: number;
  minLength?: number;
  minItems?: number;
  maximum?: number;
  exclusiveMaximum?: number;
  maxLength?: number;
  maxItems?: number;
}

/** One way to satisfy a schema: it has at most one type and one value, and no choice is left in it. */
export type Variant = Omit<Schema, 'type'> & { type?: string };

const both = (one: Variant, other: Variant): Variant => ({
  ...one,
  ...other,
  properties: { ...one.properties, ...other.properties },
  required: [...(one.required ?? []), ...(other.required ?? [])],
});

const typeOf = (value: unknown) => (value === null ? 'null' : typeof value);

/** Spells out unions, intersections and enums, so that two ways to write one shape compare as equal. */
export function variantsOf({ anyOf, oneOf, allOf = [], enum: values, type, ...own }: Schema): Variant[] {
  if (own.$ref) throw new Error(`The comparison does not follow ${own.$ref}.`);
  const plain: Variant[] =
    values?.map((value) => ({ ...own, type: typeOf(value), const: value })) ??
    [type].flat().map((each) => ({ ...own, ...(each && { type: each }) }));
  const choices = anyOf ?? oneOf;
  return [...allOf.map(variantsOf), ...(choices ? [choices.flatMap(variantsOf)] : [])].reduce(
    (variants, parts) => variants.flatMap((variant) => parts.map((part) => both(variant, part))),
    plain,
  );
}

/** An object with these fields. */
export const objectOf = (fields: { name: string; schema?: Schema; required?: boolean }[]): Schema => ({
  type: 'object',
  properties: Object.fromEntries(fields.map(({ name, schema = {} }) => [name, schema])),
  required: fields.filter(({ required }) => required).map(({ name }) => name),
});
