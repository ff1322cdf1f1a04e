/** Its row describes what the first migration made. From here on, projections need no migration. */
export const projectionsVersion = `
  create table "projectionsVersion" (
    version integer not null,
    fingerprint text not null,
    tables text[] not null,
    functions text[] not null
  );
  insert into "projectionsVersion" values (
    1,
    '',
    '{approvals, autoResumes, causes, checkRuns, checkpoints, commands, comments, entries, gates, hosts,
      instructions, loops, news, operations, parkedRequests, plans, questions, quotas, resumeRuns, returns,
      reviews, schedules, sessions, spells, taskLists, tasks, turns, verifiers, workspaces}',
    '{words(text)}'
  );
`;
