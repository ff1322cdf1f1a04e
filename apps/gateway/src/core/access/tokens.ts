import { Injectable } from '@nestjs/common';
import { agentWithToken, Database, exchangeLink, liveKeys, revokeKey, storeKey } from '#db';
import { EVERYTHING, OWNER, Refused, tokenActor, type CallerView, type SessionKind } from '#events';
import { Installation, ownerTokenOf, randomSecret, secretHash } from '#platform';

export interface Caller extends CallerView {
  /** Set for a token that can be revoked. */
  keyHash?: string;
}

export interface CallingAgent {
  sessionId: string;
  workspaceId: string;
  kind: SessionKind;
  host: string;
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
    if (keyHash === this.ownerHash) return { ...EVERYTHING, actor: OWNER };
    const [key] = await liveKeys(this.database, [keyHash]);
    if (!key) throw new Refused('unauthorized');
    const { name, role, workspaceIds } = key;
    return { role, workspaceIds, keyHash, actor: name === null ? OWNER : tokenActor({ role, name }) };
  }

  async identifyAgent(token = ''): Promise<CallingAgent> {
    const agent = await agentWithToken(this.database, secretHash(token));
    if (!agent) throw new Refused('unauthorized', 'Only a running agent’s own token works here.');
    return agent;
  }

  async stillValid(keyHashes: string[]): Promise<string[]> {
    return (await liveKeys(this.database, keyHashes)).map(({ hash }) => hash);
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

  async signOut({ keyHash, actor }: Caller): Promise<void> {
    if (keyHash === undefined || actor !== OWNER)
      throw new Refused(
        'invalid_request',
        'Only a browser’s token signs out. Revoke a named one with `reprise token revoke`. Change the owner token in the home, or in REPRISE_OWNER_TOKEN.',
      );
    await revokeKey(this.database, keyHash);
  }
}
