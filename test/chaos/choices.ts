const { env } = process;

export const FAULTS = Number(env.CHAOS_FAULTS ?? 20);
export const JOBS_AT_ONCE = Number(env.CHAOS_JOBS_AT_ONCE ?? 5);
export const SEED = env.CHAOS_SEED ?? '1';
export const PATIENCE_MS = Number(env.CHAOS_PATIENCE_SECONDS ?? 600) * 1000;
/** The release whose frozen home the run begins from, or `empty`. */
export const FROM = env.CHAOS_FROM ?? '1';

/** The names that a variable lists, or all if it is not set. */
export function chosen(variable: 'CHAOS_JOBS' | 'CHAOS_KINDS', all: object): string[] {
  const names = env[variable]?.split(',') ?? Object.keys(all);
  const unknown = names.find((name) => !(name in all));
  if (unknown !== undefined)
    throw new Error(`${variable} names “${unknown}”. This run has: ${Object.keys(all).join(', ')}.`);
  return names;
}
