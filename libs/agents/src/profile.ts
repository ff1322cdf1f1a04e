export interface Launch {
  command: string;
  args: string[];
  env: Record<string, string>;
}

/** What Reprise knows about one agent beyond the protocol. */
export interface AgentProfile {
  id: string;
  name: string;
  scripted?: boolean;
  /** The pinned npm package that speaks ACP for it, which `reprise agents install` fetches. */
  adapter?: { package: string; version: string; program: string };
  /** The agent's own command. On PATH, it shows that the user has this agent. */
  ownProgram?: string;
  /** For an agent that ships with Reprise. */
  launch?: Launch;
  /** A variable through which it is given a folder in the home for its conversations. */
  stateVariable?: string;
  /** How the user signs in to it. */
  login?: string;
}
