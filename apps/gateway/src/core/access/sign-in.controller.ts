import { Controller, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { SignInBody } from '#events';
import { CurrentCaller } from '../../engine/parameters.js';
import { Route } from '../../engine/route.js';
import { Tokens, type Caller } from './tokens.js';

@Controller()
export class SignInController {
  constructor(private readonly tokens: Tokens) {}

  @Route('POST /sign-in-links', 'owner', 'Makes a sign-in link that works once')
  createLink() {
    return this.tokens.createLink();
  }

  @Route('POST /sign-in', 'public', 'Exchanges a link’s code for a browser’s token')
  signIn({ code }: SignInBody, @Req() { socket }: FastifyRequest) {
    return this.tokens.signIn(code, socket);
  }

  @Route('DELETE /sign-in', 'owner', 'Revokes this browser’s token')
  async signOut(@CurrentCaller() caller: Caller) {
    await this.tokens.signOut(caller);
    return {};
  }
}
