import { Body, Controller, Delete, Post } from '@nestjs/common';
import { z } from 'zod';
import { signInBody, type SignInBody } from '#events';
import { Endpoint } from '../http/endpoint.js';
import { Who } from '../http/parameters.js';
import { Tokens, type Caller } from './tokens.js';

@Controller()
export class SignInController {
  constructor(private readonly tokens: Tokens) {}

  @Endpoint('owner', 'Makes a sign-in link that works once', z.object({ url: z.string() }))
  @Post('sign-in-links')
  createLink() {
    return this.tokens.createLink();
  }

  @Endpoint('public', 'Exchanges a link’s code for a browser’s token', z.object({ token: z.string() }))
  @Post('sign-in')
  signIn(@Body({ schema: signInBody }) { code }: SignInBody) {
    return this.tokens.signIn(code);
  }

  @Endpoint('owner', 'Revokes this browser’s token')
  @Delete('sign-in')
  async signOut(@Who() caller: Caller) {
    await this.tokens.signOut(caller);
    return {};
  }
}
