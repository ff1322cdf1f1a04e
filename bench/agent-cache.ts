import { builtFile } from '#platform';

/** The home into which the pinned agents are installed, once for all tests and benchmarks. */
export const CACHE_HOME = builtFile('../node_modules/.cache/reprise-agents');
