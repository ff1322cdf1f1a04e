/** Chinese and Japanese put no spaces between words. Both Postgres and JavaScript read this class. */
export const UNSPACED = String.raw`[\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uff66-\uff9f]`;
const WIDE_PUNCTUATION = String.raw`[\u3000-\u3003\u3008-\u301f\uff01-\uff0f\uff1a-\uff20]`;

/** Postgres would take a path or a dotted name for one word, and drop what looks like a tag. `translate` is slower. */
const spacedOut = ['/', '.', '<', '>', '_', ':', '@', '-'].reduce(
  (text, mark) => `replace(${text}, '${mark}', ' ')`,
  '$1',
);

/** Turns ABC into "A AB B BC C", so that any part of a sentence is a run of its words. */
const inPairs = [
  [WIDE_PUNCTUATION, ' '],
  [`${UNSPACED}+`, String.raw` \& `],
  [`${UNSPACED}(?=${UNSPACED})`, String.raw`\& \&`],
  [`${UNSPACED}(${UNSPACED})`, String.raw`\& \1`],
].reduce((text, [pattern, by]) => `regexp_replace(${text}, '${pattern}', '${by}', 'g')`, spacedOut);

/** The log is cut into stretches of these lengths, and each entry is also indexed under those that it lies in. */
export const STRETCHES = [2 ** 11, 2 ** 15, 2 ** 19, 2 ** 23];

const stretchTerms = STRETCHES.map((length, level) => `'${level}/' || ($1 / ${length})::text`);

export const stretchTerm = (level: number, index: number): string => `'${level}/${index}'`;

export const searchFunctions = {
  'words(text)': `returns text language sql immutable as $$
    select case when $1 ~ '${UNSPACED}' then ${inPairs} else ${spacedOut} end $$`,
  'stretches(bigint)': `returns tsvector language sql immutable as $$
    select array_to_tsvector(array[${stretchTerms.join()}]) $$`,
};

export const WITH_OUTPUT = `(text || coalesce(' ' || nullif(tool ->> 'output', ''), ''))`;

const termsOf = (text: string) => `(to_tsvector('english', words(${text})) || stretches(position))`;

export const TEXT_TERMS = termsOf('text');
export const TOOL_TERMS = termsOf(WITH_OUTPUT);
