import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { FoundAgent } from '#events';
import { findProgram, pathFolders, type Config } from '#platform';
import { REAL_AGENTS } from './real-agents.js';
import { demo } from './demo.js';
import type { AgentProfile, Launch } from './profile.js';

const BUILT_IN = [...REAL_AGENTS, demo];

export interface LocatedAgent {
  profile: AgentProfile;
  /** Undefined when the agent is not on this host. */
  launch: Launch | undefined;
  found: FoundAgent;
}

/** The npm prefix into which a pinned adapter is installed. */
export const adapterFolder = (home: string, { id, adapter }: AgentProfile): string =>
  join(home, 'agents', `${id}-${adapter?.version}`);

const installedPrograms = (home: string, profile: AgentProfile) =>
  join(adapterFolder(home, profile), 'node_modules', '.bin');

/** Whoever has only the copy that Reprise installed cannot run the login command as it stands. */
export function loginAdvice(home: string, profile: AgentProfile): string | undefined {
  const { login, ownProgram, adapter } = profile;
  const folder = installedPrograms(home, profile);
  if (!login || !ownProgram || findProgram(ownProgram) || !existsSync(folder)) return login;
  return `${login} In place of \`${ownProgram}\`, which is not on PATH, use \`${join(folder, adapter?.ownCommand ?? ownProgram)}\`.`;
}

function launchOf(profile: AgentProfile, home: string, config: Config): Launch | undefined {
  const entry = new Map(Object.entries(config.agents)).get(profile.id);
  if (entry) {
    const command = findProgram(entry.command, pathFolders(entry.env.PATH));
    return command ? { ...entry, command } : undefined;
  }
  if (!profile.adapter) return profile.launch;
  const command = findProgram(profile.adapter.program, [installedPrograms(home, profile), ...pathFolders()]);
  return command ? { command, args: profile.adapter.args ?? [], env: {} } : undefined;
}

function remedyFor({ id }: AgentProfile, config: Config): string {
  const entry = config.agents[id];
  return entry
    ? `Its command, ${entry.command}, was not found. Install it, or correct agents.${id} in config.json.`
    : `Run \`reprise agents install ${id}\`.`;
}

/** An entry in config.json under a built-in name changes how it is launched, and keeps its quirks. */
export function locateAgents(home: string, config: Config): LocatedAgent[] {
  const configured = Object.keys(config.agents)
    .filter((id) => !BUILT_IN.some((profile) => profile.id === id))
    .map((id): AgentProfile => ({ id, name: id }));
  return [...BUILT_IN, ...configured].map((profile) => {
    const launch = launchOf(profile, home, config);
    const { id, name, scripted = false } = profile;
    const login = loginAdvice(home, profile);
    const remedy = launch ? null : remedyFor(profile, config);
    return {
      profile: { ...profile, login },
      launch,
      found: { id, name, scripted, available: launch !== undefined, remedy, login },
    };
  });
}

export function defaultAgentOf(agents: LocatedAgent[], config: Config): string {
  const real = agents.find(({ found }) => found.available && !found.scripted);
  return config.defaultAgent ?? real?.profile.id ?? demo.id;
}
