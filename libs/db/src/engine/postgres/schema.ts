import type { ColumnType, Generated, Kysely } from 'kysely';
import type { Rows } from '#domain';
import type { Receipt, Role, StoredEnvelope } from '#events';

export interface ReceiptRow {
  id: string;
  source: string;
  actor: string;
  /** Of what the client sent, to tell a repeat from another request with the same id. */
  hash: string;
  receipt: Receipt;
}

interface LogTables {
  /** `generation` rises when the projections change although the log has not grown. */
  logHead: { position: number; generation: number };
  events: Omit<StoredEnvelope, 'specversion' | 'erased'> & { type: string; data: unknown };
  receipts: ReceiptRow;
}

/** Facts of the moment, which no replay needs. */
interface RunTimeTables {
  cursors: { name: string; position: number; failures: Generated<number>; retryAt: string | null };
  heartbeats: { host: string; seenAt: Generated<string> };
  /** An agent's token is kept with its marker, and so lasts exactly as long as its processes. */
  processMarkers: {
    marker: string;
    host: string;
    workspaceId: string | null;
    sessionId: string | null;
    tokenHash: string | null;
  };
  uploads: { id: string; workspaceId: string; type: string; bytes: Buffer };
  keys: {
    hash: string;
    kind: 'link' | 'browser' | 'token';
    name: string | null;
    role: Generated<Role>;
    workspaceIds: string[] | null;
    createdAt: ColumnType<string, never, never>;
  };
}

/** Which release the other tables belong to. */
interface VersionTables {
  kysely_migration: { name: string; timestamp: string };
  /** One row. It names what was built, so that a later release can drop what it no longer knows. */
  projectionsVersion: { version: number; fingerprint: string; tables: string[]; functions: string[] };
}

export type Schema = Rows & LogTables & RunTimeTables & VersionTables;

/** The pool, or one transaction. */
export type Sql = Kysely<Schema>;
