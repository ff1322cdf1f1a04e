import { Controller } from '@nestjs/common';
import { Database, listTokens, revokeToken, storeToken } from '#db';
import { Refused, type CreatedToken, type NewToken } from '#events';
import { randomSecret, secretHash } from '#platform';
import { CurrentCaller, Id } from '../../engine/parameters.js';
import { Route } from '../../engine/route.js';
import { Reads } from '../handlers/reads.js';
import type { Caller } from './tokens.js';

@Controller()
export class TokensController {
  constructor(
    private readonly database: Database,
    private readonly reads: Reads,
  ) {}

  @Route('GET /me', 'read', 'Says what this token may do')
  me(@CurrentCaller() { actor, role, workspaceIds }: Caller) {
    return { actor, role, workspaceIds };
  }

  @Route('GET /tokens', 'owner', 'Lists the named tokens')
  list() {
    return this.reads.get(async ({ db, position }) => ({ items: await listTokens(db), position }));
  }

  @Route('POST /tokens', 'owner', 'Makes a token, and shows its secret once')
  async create(wanted: NewToken): Promise<CreatedToken> {
    const unknown = await this.reads.view((state) =>
      state.each(wanted.workspaceIds ?? [], (id) => (state.get('workspaces', id) ? [] : id)).flat(),
    );
    if (unknown.length > 0)
      throw new Refused('workspace_not_found', `No workspace has the id ${unknown[0]}.`);
    const token = randomSecret();
    const stored = await storeToken(this.database, secretHash(token), wanted);
    if (!stored) throw new Refused('token_name_taken');
    return { ...stored, token };
  }

  @Route('DELETE /tokens/:name', 'owner', 'Revokes a token')
  async revoke(@Id('name') name: string) {
    if (!(await revokeToken(this.database, name))) throw new Refused('token_not_found');
    return {};
  }
}
