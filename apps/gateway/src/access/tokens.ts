import { Injectable } from '@nestjs/common';
import { agentWithToken, Database, exchangeLink, liveBrowserKeys, revokeKey, storeKey } from '#db';
import { agentActor, OWNER, type SessionKind } from '#events';
import { Installation, ownerTokenOf, randomSecret, secretHash } from '#platform';
import { Refused } from '../http/problems.js';

export interface Caller {
  actor: string;
  /** Set for a token that can be revoked. */
  keyHash?: string;
  agent?: { sessionId: string; workspaceId: string; kind: SessionKind; host: string };
}

@Injectable()
export class Tokens {
  private readonly ownerHash: string;

  constructor(
    private readonly installation: Installation,
    private readonly database: Database,
  ) {
    this.ownerHash = secretHash(ownerTokenOf(installation.settings));
  }

  async identify(token: unknown): Promise<Caller> {
    if (typeof token !== 'string') throw new Refused('unauthorized');
    const keyHash = secretHash(token);
    if (keyHash === this.ownerHash) return { actor: OWNER };
    if ((await this.stillValid([keyHash])).length === 0) throw new Refused('unauthorized');
    return { actor: OWNER, keyHash };
  }

  async identifyAgent(token = ''): Promise<Caller> {
    const agent = await agentWithToken(this.database, secretHash(token));
    if (!agent) throw new Refused('unauthorized', 'Only a running agent’s own token works here.');
    return { actor: agentActor(agent.sessionId), agent };
  }

  stillValid(keyHashes: string[]): Promise<string[]> {
    return liveBrowserKeys(this.database, keyHashes);
  }

  /** The code is in the fragment, which browsers send to no server and no proxy's log. */
  async createLink(): Promise<{ url: string }> {
    const code = randomSecret();
    await storeKey(this.database, secretHash(code), 'link');
    return { url: `${this.installation.settings.url}/#signin=${code}` };
  }

  async signIn(code: string): Promise<{ token: string }> {
    const token = randomSecret();
    if (!(await exchangeLink(this.database, secretHash(code), secretHash(token))))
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
