import type { Socket } from 'node:net';
import { Injectable, Logger } from '@nestjs/common';
import { agentWithToken, Database, exchangeLink, liveKeys, revokeKey, storeKey } from '#db';
import { EVERYTHING, LIMITS, OWNER, Refused, tokenActor, type CallerView, type SessionKind } from '#events';
import { Allowance, Installation, ownerTokenOf, randomSecret, secretHash, Tally } from '#platform';
import { Connections } from './connections.js';

const LOG_EVERY_MS = 60_000;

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
  /** One for all addresses, since behind a proxy they are the same. A right token never meets it. */
  private readonly guesses = new Allowance(LIMITS.wrongTokens);
  private readonly wrongTokens = new Tally<string | undefined>(LOG_EVERY_MS, (count, address) =>
    new Logger('Gateway').warn(`Wrong tokens or sign-in links refused: ${count}, the last from ${address}.`),
  );

  constructor(
    private readonly installation: Installation,
    private readonly database: Database,
    private readonly connections: Connections,
  ) {
    this.ownerHash = secretHash(ownerTokenOf(installation.settings));
  }

  async identify(token: unknown, from: Socket): Promise<Caller> {
    if (typeof token !== 'string') throw new Refused('unauthorized');
    const caller = await this.callerWith(secretHash(token));
    if (!caller) throw this.wrongGuess(from, new Refused('unauthorized'));
    this.connections.usedBy(from, caller.actor);
    return caller;
  }

  async identifyAgent(token: string | undefined, from: Socket): Promise<CallingAgent> {
    const agent = await agentWithToken(this.database, secretHash(token ?? ''));
    if (!agent)
      throw this.wrongGuess(
        from,
        new Refused('unauthorized', 'Only a running agent’s own token works here.'),
      );
    // Agents work for the owner.
    this.connections.usedBy(from, OWNER);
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

  async signIn(code: string, from: Socket): Promise<{ token: string }> {
    const token = randomSecret();
    if (!(await exchangeLink(this.database, secretHash(code), secretHash(token))))
      throw this.wrongGuess(from, new Refused('sign_in_link_spent'));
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

  private async callerWith(keyHash: string): Promise<Caller | undefined> {
    if (keyHash === this.ownerHash) return { ...EVERYTHING, actor: OWNER };
    const [key] = await liveKeys(this.database, [keyHash]);
    if (!key) return undefined;
    const { name, role, workspaceIds } = key;
    return { role, workspaceIds, keyHash, actor: name === null ? OWNER : tokenActor({ role, name }) };
  }

  private wrongGuess(from: Socket, refusal: Refused): Refused {
    this.wrongTokens.add(from.remoteAddress);
    return this.guesses.take()
      ? refusal
      : new Refused('too_many_requests', 'This token is wrong, and too many wrong ones have been tried.');
  }
}
