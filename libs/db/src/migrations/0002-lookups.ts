/** `translate` says the same, and takes seven times as long. */
const spacedOut = ['/', '.', '<', '>', '_', ':', '@', '-'].reduce(
  (text, mark) => `replace(${text}, '${mark}', ' ')`,
  '$1',
);

const whatDeletionErases = [
  'approvals',
  'autoResumes',
  'causes',
  'commands',
  'gates',
  'operations',
  'plans',
  'returns',
  'reviews',
  'turns',
]
  .map((table) => `create index on "${table}" ("workspaceId");`)
  .join('');

export const lookups = `
  ${whatDeletionErases}
  create index on returns ("toSessionId") where state = 'pending';

  alter table workspaces add "hasSurvivors" boolean;
  update workspaces set "hasSurvivors" = survivors <> '[]';
  alter table workspaces alter "hasSurvivors" set not null;
  drop index workspaces_dir_idx, workspaces_branch_idx;
  create index on workspaces (host) where "hasSurvivors";
  create index on workspaces using hash (dir) where not archived;
  create index on workspaces (branch) where branch is not null;

  drop index entries_to_tsvector_idx;
  create or replace function words(text) returns text language sql immutable as $$ select ${spacedOut} $$;
  create index on entries using gin (to_tsvector('english', words(text))) where not open;
`;
