import { Body, Controller, Delete, Get, Post } from '@nestjs/common';
import { Database, listTokens, revokeToken, storeToken } from '#db';
import {
  callerView,
  createdToken,
  newToken,
  pageOf,
  Refused,
  tokenView,
  type CreatedToken,
  type NewToken,
} from '#events';
import { randomSecret, secretHash } from '#platform';
import { Endpoint } from '../http/endpoint.js';
import { Id, Who } from '../http/parameters.js';
import { Reads } from '../http/reads.js';
import type { Caller } from './tokens.js';

@Controller()
export class TokensController {
  constructor(
    private readonly database: Database,
    private readonly reads: Reads,
  ) {}

  @Endpoint('read', 'Says what this token may do', callerView)
  @Get('me')
  me(@Who() { actor, role, workspaceIds }: Caller) {
    return { actor, role, workspaceIds };
  }

  @Endpoint('owner', 'Lists the named tokens', pageOf(tokenView))
  @Get('tokens')
  list() {
    return this.reads.get(async ({ db, position }) => ({ items: await listTokens(db), position }));
  }

  @Endpoint('owner', 'Makes a token, and shows its secret once', createdToken)
  @Post('tokens')
  async create(@Body({ schema: newToken }) wanted: NewToken): Promise<CreatedToken> {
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

  @Endpoint('owner', 'Revokes a token')
  @Delete('tokens/:name')
  async revoke(@Id('name') name: string) {
    if (!(await revokeToken(this.database, name))) throw new Refused('token_not_found');
    return {};
  }
}
