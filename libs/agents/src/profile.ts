import type * as acp from '@agentclientprotocol/sdk';
import type { FailureCause, PermissionMode } from '#events';

export interface Launch {
  command: string;
  args: string[];
  env: Record<string, string>;
}

export type Environment = Record<string, string | undefined>;

/** The error with which an agent answered a request. */
export interface AgentError {
  code: number | undefined;
  data: Record<string, unknown>;
  text: string;
}

/**
 * `limited` is a rate limit that may be a spent plan or only a busy minute. With `exited` the adapter lives, but
 * the agent behind it has died.
 */
export type ErrorKind =
  | Extract<FailureCause, 'auth' | 'quota' | 'transient' | 'context_full' | 'error'>
  | 'unfinished'
  | 'limited'
  | 'exited';

export interface UsageLimit {
  status: 'clear' | 'near' | 'spent';
  /** In epoch milliseconds. */
  resetAt?: number;
  /** The share that is used, from 0 to 1. */
  utilization?: number;
}

/** What a notification says about the turn. Each field holds until later news replaces it. */
export interface News {
  limit?: UsageLimit;
  /** The turn has failed, whatever stop reason it ends with. */
  hasFailed?: boolean;
  /** Why, in the adapter's words and never the model's. It is read only if the turn has failed. */
  errorText?: string;
  /** Spent since the last such news, and counted at once. */
  tokens?: number;
  /** It is at work, however long it stays silent. */
  isBusy?: boolean;
  /** How work ended that it began by itself, which no prompt's answer tells. */
  unpromptedResult?: { tokens: number; error?: string };
}

export type SessionParams = Pick<acp.NewSessionRequest, '_meta' | 'additionalDirectories'>;

/** What an agent needs inside the sandbox. Paths are absolute, and those of folders end in a slash. */
export interface SandboxNeeds {
  /** Its own folders. They start out empty, apart from what is named below, and are thrown away. */
  scratch?: string[];
  /** Folders for its conversations. Each workspace gets its own in their place. */
  state?: string[];
  /** The owner's own, writable: its login, which it rewrites as it refreshes a token. */
  shared?: string[];
  /** The owner's, read-only. One that is missing is there as an empty one, so that it cannot be made. */
  settings?: string[];
  /** Files that mix settings with state. Each start gets a copy, which is thrown away. */
  copied?: string[];
  /** Shown read-only, where they exist. */
  readable?: string[];
  /** Folders of the workspace, by name, in which it must find a `.gitignore` if it cannot write one. */
  ignoring?: string[];
  /** The variables that it reads. */
  variables?: RegExp;
  /** Set only in the sandbox. */
  env?: Record<string, string>;
  /** Each of these variables is set to the path of a program that runs the command. */
  programs?: Record<string, Pick<Launch, 'command' | 'args'>>;
  /** Its provider's hosts, or their URLs, for a closed network. */
  hosts?: string[];
}

/** What Reprise knows about one agent beyond the protocol. Without a hook, the protocol's usual way applies. */
export interface AgentProfile {
  id: string;
  name: string;
  scripted?: boolean;
  /** The pinned npm package that speaks ACP for it, which `reprise agents install` fetches. */
  adapter?: {
    package: string;
    version: string;
    program: string;
    args?: string[];
    /** A file in the package that puts its program in place, and which npm may be set not to run. */
    installScript?: string;
    /** What runs the agent's own command from this package, if not `ownProgram`. */
    ownCommand?: string;
  };
  /** The agent's own command. On PATH, it shows that the user has this agent. */
  ownProgram?: string;
  /** For an agent that ships with Reprise. */
  launch?: Launch;
  /** A variable through which it is given a folder in the home for its conversations. */
  stateVariable?: string;
  /** How the user signs in to it. */
  login?: string;
  /** Variables to add for each start, given those that it would otherwise have. */
  environment?(given: Environment): Record<string, string>;
  /** Frees what its dead processes still hold. It runs beside each start and after each end, and nothing waits for it. */
  freeLocks?(environment: Environment): Promise<void>;
  /** `home` is the owner's. */
  sandboxNeeds?(given: Environment, home: string, launch: Launch): SandboxNeeds;
  /** Its own mode that leaves the decisions to Reprise. */
  askingMode?(permissionMode: PermissionMode): string;
  /** Added when a conversation is begun or loaded. `gitFolders` are those that a commit writes to. */
  sessionParams?(place: { gitFolders(): Promise<string[]> }): SessionParams | Promise<SessionParams>;
  /**
   * Whether a call, with all its updates merged, is of exactly this MCP tool. Reprise's own tools are allowed
   * without asking, so the answer must not rest on anything that the model can type, such as a command's title.
   */
  callsMcpTool?(call: acp.ToolCallUpdate, server: string, tool: string): boolean;
  /** A load can fail as signed out although a new conversation would start. */
  loadMayRefuseLogin?: boolean;
  /** It ends its turn as `cancelled` when a request is denied, and has to be told to go on. */
  stopsWhenDenied?: boolean;
  /** The stop reason with which it says that the conversation no longer fits its model. */
  stopsWhenFull?: acp.StopReason;
  /** Sees every notification, `session/update` included. */
  readNews?(method: string, params: unknown): News | undefined;
  /** Undefined leaves the error to its code and text. */
  readError?(error: AgentError): ErrorKind | undefined;
  /** The tokens of one prompt, where its answer has them elsewhere than in `usage`. */
  readTokens?(answer: acp.PromptResponse): number | undefined;
}
