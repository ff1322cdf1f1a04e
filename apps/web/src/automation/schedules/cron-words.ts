import cronstrue from 'cronstrue';

const FIVE_FIELDS = /^\s*(\S+\s+){4}\S+\s*$/;
const FIXED_TIMES = /^\s*[\d,]+\s+[\d,]+\s/;

/** Such as "At 07:00, Monday through Friday". Null if it is not understood, which the server may still do. */
export function cronInWords(expression: string): string | null {
  // The library would take a sixth field for seconds.
  if (!FIVE_FIELDS.test(expression)) return null;
  try {
    // A bare "At 09:00" would read as happening once.
    return cronstrue.toString(expression, {
      use24HourTimeFormat: true,
      verbose: FIXED_TIMES.test(expression),
    });
  } catch {
    return null;
  }
}
