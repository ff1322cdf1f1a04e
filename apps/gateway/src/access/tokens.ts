import { createHash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Database, exchangeLink, liveBrowserKeys, revokeKey, storeKey } from '#db';
import { OWNER } from '#events';
import { Installation, ownerTokenOf, randomSecret } from '#platform';
import { Refused } from '../http/problems.js';

export interface Caller {
  actor: string;
  /** Set for a token that can be revoked. */
  keyHash?: string;
}

// Only hashes are stored and compared, so neither a backup nor a comparison's timing gives a token away.
const hashOf = (secret: string) => createHash('sha256').update(secret).digest('hex');

@Injectable()
export class Tokens {
  private readonly ownerHash: string;

  constructor(
    private readonly installation: Installation,
    private readonly database: Database,
  ) {
    this.ownerHash = hashOf(ownerTokenOf(installation.settings));
  }

  async identify(token: unknown): Promise<Caller> {
    if (typeof token !== 'string') throw new Refused('unauthorized');
    const keyHash = hashOf(token);
    if (keyHash === this.ownerHash) return { actor: OWNER };
    if ((await this.stillValid([keyHash])).length === 0) throw new Refused('unauthorized');
    return { actor: OWNER, keyHash };
  }

  stillValid(keyHashes: string[]): Promise<string[]> {
    return liveBrowserKeys(this.database, keyHashes);
  }

  /** The code is in the fragment, which browsers send to no server and no proxy's log. */
  async createLink(): Promise<{ url: string }> {
    const code = randomSecret();
    await storeKey(this.database, hashOf(code), 'link');
    return { url: `${this.installation.settings.url}/#signin=${code}` };
  }

  async signIn(code: string): Promise<{ token: string }> {
    const token = randomSecret();
    if (!(await exchangeLink(this.database, hashOf(code), hashOf(token))))
      throw new Refused('sign_in_link_spent');
    return { token };
  }

  async revoke({ keyHash }: Caller): Promise<void> {
    if (keyHash === undefined)
      throw new Refused(
        'invalid_request',
        'Only a browser’s token can be revoked. Change the owner token in the home, or in REPRISE_OWNER_TOKEN.',
      );
    await revokeKey(this.database, keyHash);
  }
}
