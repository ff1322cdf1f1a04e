import type { Grant, Role } from '#events';

/** The roles that each rule lets in. `agent` is a running agent's own token, and `public` needs none. */
export const RULES = {
  public: [],
  agent: [],
  owner: ['owner'],
  /** Reading about the whole install, which a token that is limited to workspaces may not. */
  readInstall: ['owner', 'viewer'],
  /** Reading, within the token's workspaces. */
  read: ['owner', 'viewer', 'app'],
  /** Chatting, changing tasks and acting on plans, within the token's workspaces. */
  act: ['owner', 'app'],
} satisfies Record<string, Role[]>;

export type Rule = keyof typeof RULES;

export function allows(rule: Rule, { role, workspaceIds }: Grant): boolean {
  const roles: Role[] = RULES[rule];
  return roles.includes(role) && (rule !== 'readInstall' || workspaceIds === null);
}
