import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { readJson, writePrivateJson } from '../files/private-file.js';

export type Variables = Record<string, string>;

/** Reprise's settings, and what it takes to find programs and reach the network as the shell does. */
const CARRIED =
  /^(REPRISE_\w+|PATH|LANG|LC_ALL|TZ|(HTTPS?|ALL|NO)_PROXY|(https?|all|no)_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR))$/;
/** What agents and the forges' commands sign in with. None is written to disk without asking. */
const SIGN_INS =
  /^(ANTHROPIC|CLAUDE|OPENAI|CODEX|GEMINI|GOOGLE|OPENCODE|AWS|GH|GITHUB|GITLAB)_\w*(KEY|TOKEN|URL|HOME|DIR|PROFILE|CREDENTIALS)$/;

const fileOf = (home: string) => join(home, 'secrets', 'service.json');

/** Undefined unless the service is installed. */
export const savedVariables = (home: string): Variables | undefined =>
  readJson(fileOf(home), z.record(z.string(), z.string()));

export const saveVariables = (home: string, variables: Variables): void =>
  writePrivateJson(fileOf(home), variables);

export const forgetVariables = (home: string): void => rmSync(fileOf(home), { force: true });

/** The shell's values replace those in use, and an empty one removes its variable. */
export function carriedVariables(inUse: Variables, shell: NodeJS.ProcessEnv, asked: string[]): Variables {
  const isCarried = (name: string) =>
    CARRIED.test(name) || asked.includes(name) || Object.hasOwn(inUse, name);
  return Object.fromEntries(
    Object.entries({ ...inUse, ...shell }).flatMap(([name, value]) =>
      value && isCarried(name) ? [[name, value]] : [],
    ),
  );
}

export const signInsLeftOut = (carried: Variables, shell: NodeJS.ProcessEnv): string[] =>
  Object.keys(shell).filter((name) => SIGN_INS.test(name) && shell[name] && !Object.hasOwn(carried, name));
