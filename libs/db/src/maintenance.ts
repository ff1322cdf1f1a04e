import type { Sql } from './engine/postgres/schema.js';
import { rebuild } from './engine/replay/rebuild.js';
import type { Progress } from './engine/replay/replay.js';
import { verify } from './engine/replay/verify.js';
import { upgrade, type UpgradeSteps } from './engine/upgrade/upgrade.js';
import { PROJECTIONS } from './projections.js';

// The engine knows no feature, so it is handed this release's projections here.
export const verifyReplay = (db: Sql, progress?: Progress) => verify(db, PROJECTIONS, progress);
export const rebuildProjections = (db: Sql, progress: Progress) => rebuild(db, PROJECTIONS, progress);
export const upgradeDatabase = (db: Sql, steps: UpgradeSteps) => upgrade(db, PROJECTIONS, steps);
