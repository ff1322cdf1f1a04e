import { resumeRunViewOf } from '#domain';
import type { ResumeRunView } from '#events';
import type { Snapshot } from '../../engine/projections/snapshot.js';

export const findResumeRun = (snapshot: Snapshot, id: string): Promise<ResumeRunView | undefined> =>
  snapshot.view((state) => {
    const run = state.get('resumeRuns', id);
    return run && resumeRunViewOf(state, run);
  });

export async function latestResumeRun(snapshot: Snapshot): Promise<ResumeRunView | null> {
  const run = await snapshot.db
    .selectFrom('resumeRuns')
    .selectAll()
    .orderBy('position', 'desc')
    .limit(1)
    .executeTakeFirst();
  return run ? snapshot.view((state) => resumeRunViewOf(state, run)) : null;
}
