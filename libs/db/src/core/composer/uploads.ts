import { sql } from 'kysely';
import type { Schema, Sql } from '../../engine/postgres/schema.js';

export type Upload = Schema['uploads'];

/** Answers false for an unknown workspace. Its row is locked, so a deletion cannot miss the upload. */
export async function storeUpload(db: Sql, { id, workspaceId, type, bytes }: Upload): Promise<boolean> {
  const { numAffectedRows } = await sql`
    insert into uploads select ${id}, id, ${type}, ${bytes} from workspaces where id = ${workspaceId} for key share`.execute(
    db,
  );
  return numAffectedRows === 1n;
}

/** So that a quota also bounds the number of rows. */
const LEAST_COUNTED_BYTES = 50 * 1024;

async function uploadedBytes(db: Sql, workspaceId: string): Promise<number> {
  const { bytes } = await db
    .selectFrom('uploads')
    .select(
      sql<number>`coalesce(sum(greatest(octet_length(bytes), ${LEAST_COUNTED_BYTES}::int)), 0)`.as('bytes'),
    )
    .where('workspaceId', '=', workspaceId)
    .executeTakeFirstOrThrow();
  return bytes;
}

/** Uploads to one workspace take turns, so that those that come together cannot pass the quota. */
export const storeUploadWithin = (database: Sql, upload: Upload, quotaBytes: number) =>
  database.transaction().execute(async (db) => {
    await sql`select pg_advisory_xact_lock(hashtext('uploads'), hashtext(${upload.workspaceId}))`.execute(db);
    if ((await uploadedBytes(db, upload.workspaceId)) + upload.bytes.length > quotaBytes) return 'over_quota';
    return (await storeUpload(db, upload)) ? 'stored' : 'no_workspace';
  });

const uploadsOf = (db: Sql, workspaceId: string, ids: string[]) =>
  db.selectFrom('uploads').where('workspaceId', '=', workspaceId).where('id', 'in', ids);

/** Those that exist, in the order asked for. */
export async function readUploads(db: Sql, workspaceId: string, ids: string[]): Promise<Upload[]> {
  const found = ids.length > 0 ? await uploadsOf(db, workspaceId, ids).selectAll().execute() : [];
  return found.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
}

export async function hasUploads(db: Sql, workspaceId: string, ids: string[]): Promise<boolean> {
  return (await uploadsOf(db, workspaceId, ids).select('id').execute()).length === new Set(ids).size;
}
