import { Body, Controller, Delete, Post, Req } from '@nestjs/common';
import { signInBody, type SignInBody } from '#events';
import { Public } from './guard-routes.js';
import { Tokens, type Caller } from './tokens.js';

@Controller()
export class SignInController {
  constructor(private readonly tokens: Tokens) {}

  @Post('sign-in-links')
  createLink() {
    return this.tokens.createLink();
  }

  @Public()
  @Post('sign-in')
  signIn(@Body({ schema: signInBody }) { code }: SignInBody) {
    return this.tokens.signIn(code);
  }

  @Delete('sign-in')
  async signOut(@Req() { caller }: { caller: Caller }) {
    await this.tokens.revoke(caller);
    return {};
  }
}
