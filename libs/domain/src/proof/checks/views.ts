import type { CheckRunView } from '#events';
import type { CheckRunRow } from './projection.js';

export const checkRunViewOf = ({
  id,
  baseline,
  status,
  tree,
  results,
  startedAt,
}: CheckRunRow): CheckRunView => ({ id, baseline, status, tree, results, startedAt });
