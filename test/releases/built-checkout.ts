import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { Reprise, type RepriseOptions } from '../support/reprise.js';

export const THIS_CHECKOUT = fileURLToPath(new URL('../..', import.meta.url)).replace(/\/$/, '');

/** Reprise as any built checkout runs it: this one, or a release's. */
export class BuiltCheckout extends Reprise {
  constructor(
    readonly checkout: string,
    options: RepriseOptions,
  ) {
    super(options);
  }

  override cli(args: string[], env: Record<string, string> = {}) {
    return this.node([join(this.checkout, 'dist/apps/cli/src/main.js'), ...args], env, this.sandbox.root);
  }

  node(args: string[], env: Record<string, string>, cwd: string) {
    const environment = { env: { ...this.env, ...env }, extendEnv: false };
    return execa(process.execPath, args, { ...environment, cwd, stdin: 'ignore', reject: false, all: true });
  }
}
