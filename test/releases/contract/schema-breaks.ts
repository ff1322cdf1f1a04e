import { isDeepStrictEqual } from 'node:util';
import { variantsOf, type Schema, type Variant } from './json-schema.js';

/** An `input` is sent to Reprise. An `answer` is read from it, and so is an `event`, which is also stored. */
export type Use = 'input' | 'answer' | 'event';

const LOWER_LIMITS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems'] as const;
const UPPER_LIMITS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems'] as const;
const FORMS = ['pattern', 'format', 'multipleOf'] as const;

function tighterLimits(was: Variant, is: Variant): string[] {
  return [
    ...LOWER_LIMITS.filter((limit) => (is[limit] ?? -Infinity) > (was[limit] ?? -Infinity)),
    ...UPPER_LIMITS.filter((limit) => (is[limit] ?? Infinity) < (was[limit] ?? Infinity)),
    ...FORMS.filter((form) => is[form] !== undefined && is[form] !== was[form]),
    ...(is.additionalProperties === false && was.additionalProperties !== false
      ? ['additionalProperties']
      : []),
  ];
}

function fieldBreaks(was: Variant, is: Variant, use: Use, at: string): string[] {
  const [wasRequired, isRequired] = [was.required ?? [], is.required ?? []];
  const kept = Object.entries(was.properties ?? {}).flatMap(([name, schema]) => {
    const field = is.properties?.[name];
    if (!field) return `${at}.${name} is removed`;
    const isLoosened = use !== 'input' && wasRequired.includes(name) && !isRequired.includes(name);
    return [
      ...(isLoosened ? [`${at}.${name} becomes optional`] : []),
      ...schemaBreaks(schema, field, use, `${at}.${name}`),
    ];
  });
  const demanded = use === 'answer' ? [] : isRequired.filter((name) => !wasRequired.includes(name));
  return [...kept, ...demanded.map((name) => `${at}.${name} becomes required`)];
}

function variantBreaks(was: Variant, is: Variant, use: Use, at: string): string[] {
  const inner = (['items', 'additionalProperties', 'propertyNames'] as const).flatMap((keyword) => {
    const [before = {}, after = {}] = [was[keyword], is[keyword]];
    return typeof before === 'object' && typeof after === 'object' && (was[keyword] ?? is[keyword])
      ? schemaBreaks(before, after, use, `${at}[]`)
      : [];
  });
  const breaks = [...inner, ...fieldBreaks(was, is, use, at)];
  if (use !== 'input') return breaks;
  if (was.default !== undefined && !isDeepStrictEqual(was.default, is.default))
    breaks.push(`${at} has another default`);
  return [...breaks, ...tighterLimits(was, is).map((limit) => `${at} has a tighter ${limit}`)];
}

/** Whether every value of one type is also of the other. */
const isWithin = ({ type }: Variant, wider: Variant) =>
  wider.type === undefined || wider.type === type || (type === 'integer' && wider.type === 'number');

const hasTagsOf = ({ properties = {} }: Variant, is: Variant) =>
  Object.entries(properties).every(
    ([name, field]) => field.const === undefined || field.const === is.properties?.[name]?.const,
  );

/** How a program that was written against one schema would fail with the other. */
export function schemaBreaks(released: Schema, today: Schema, use: Use, at: string): string[] {
  const [before, after] = [variantsOf(released), variantsOf(today)];
  const isUnreadable = use !== 'input' && after.some((is) => !before.some((was) => isWithin(is, was)));
  if (isUnreadable) return [`${at} changes its type`];

  const breaks = before.flatMap((was) => {
    const ofType = after.filter((is) => isWithin(was, is));
    const matches = ofType.filter((is) => is.const === undefined || is.const === was.const);
    if (matches.length === 0) {
      if (was.const !== undefined) return `${at} loses the value ${JSON.stringify(was.const)}`;
      return ofType.length === 0 ? `${at} changes its type` : `${at} is limited to a list of values`;
    }
    // A union's member is known by its tag, or else as the one that differs least.
    const tagged = matches.filter((is) => hasTagsOf(was, is));
    return (tagged.length > 0 ? tagged : matches)
      .map((is) => variantBreaks(was, is, use, at))
      .reduce((fewest, each) => (each.length < fewest.length ? each : fewest));
  });
  return [...new Set(breaks)];
}
