import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Clock } from '../../support/clock.js';
import { query } from '../../support/database.js';
import type { RepriseOptions } from '../../support/reprise.js';
import { until } from '../../support/until.js';
import { BuiltCheckout } from '../built-checkout.js';
import type { FrozenRelease } from '../frozen-release.js';
import { withPlaces } from './places.js';

/** By path: a file's text or its bytes, or null for a folder. */
export type FrozenFiles = Record<string, string | { base64: string } | null>;

/** What a test needs to know of a frozen home. */
export interface Manifest {
  /** Just after the `kill -9`. */
  frozenAt: string;
  /** By holder. */
  tokens: Record<string, string>;
  /** Its iteration waits for the file `go`. */
  loopWorkspaceId: string;
  /** The last stage of its plan awaits Go. */
  planSessionId: string;
  /** A cut review, which has promised to report to its author. */
  reviewSessionId: string;
  authorSessionId: string;
}

const FORGE = fileURLToPath(new URL('../../support/forge-stand-in.js', import.meta.url));
const STOPPED_DATE = new URL('stopped-date.js', import.meta.url).href;

export const installForge = ({ sandbox }: BuiltCheckout) =>
  symlinkSync(FORGE, join(sandbox.root, 'bin', 'gh'));

/** A copy of a release's home and database in a sandbox, for some checkout to run on. */
export class FrozenHome {
  readonly reprise: BuiltCheckout;
  readonly manifest: Manifest;
  private readonly clock = new Clock();

  constructor(
    private readonly release: FrozenRelease,
    checkout: string,
    /** In place of the clock that `startAll` sets back. */
    options?: RepriseOptions,
  ) {
    this.manifest = release.json('home/manifest.json');
    this.reprise = new BuiltCheckout(checkout, options ?? this.clock.options);
  }

  async restore(): Promise<void> {
    const { reprise, release } = this;
    await reprise.prepare();
    installForge(reprise);
    const files: FrozenFiles = JSON.parse(withPlaces(reprise, release.text('home/files.json')));
    for (const [name, content] of Object.entries(files)) {
      const path = join(reprise.sandbox.root, name);
      mkdirSync(content === null ? path : dirname(path), { recursive: true });
      if (content !== null)
        writeFileSync(path, typeof content === 'string' ? content : Buffer.from(content.base64, 'base64'));
    }
    await query(reprise.postgres.url, 'drop schema public cascade; create schema public');
    await query(reprise.postgres.url, withPlaces(reprise, release.text('home/database.sql')));
    // Postgres judges a heartbeat by its own clock, which cannot be moved.
    await query(
      reprise.postgres.url,
      `update heartbeats set "seenAt" = least("seenAt", now() - interval '1 minute')`,
    );
  }

  /** A gateway recovers nothing, so with its clock stopped it shows the home exactly as it was left. */
  async startGatewayAlone(): Promise<void> {
    const { reprise, manifest } = this;
    const env = { NODE_OPTIONS: `--import ${STOPPED_DATE}`, STOPPED_AT: manifest.frozenAt };
    const gateway = reprise.cli(['gateway'], env);
    gateway.all.on('data', (chunk) => (reprise.output += chunk));
    await until(() => gateway.exitCode ?? reprise.api.get('/me'));
    if (gateway.exitCode !== null) throw new Error(`The gateway exited:\n${reprise.output}`);
  }

  /** `reprise up`, as if straight after the kill, so that no schedule or usage limit runs out with the years. */
  async startAll(): Promise<void> {
    this.clock.advance(Date.parse(this.manifest.frozenAt) - this.clock.now);
    await this.reprise.start();
  }
}
