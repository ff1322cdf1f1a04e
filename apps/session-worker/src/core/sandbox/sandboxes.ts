import { existsSync } from 'node:fs';
import { copyFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Injectable } from '@nestjs/common';
import type { SandboxNeeds } from '#agents';
import type { WorkspaceRow } from '#domain';
import { isWithin, workspaceVariables, type SandboxRules } from '#events';
import { findProgram, Installation, sandboxProblem, withoutSettings } from '#platform';
import { Host, type Launchable } from '../hosts/host.js';
import type { ProcessScope } from '../processes/process-scope.js';
import type { Confinement } from '../processes/run-command.js';
import { Git } from '../repositories/git.js';
import { Enclosure } from './enclosure.js';
import { allowedVariables } from './environment.js';
import { copyLayout, repositoriesOf, workspaceLayout, type Layout } from './folder-mounts.js';
import { Guards } from './guards.js';
import { agentMounts, cacheMounts, ignoringMounts, settingsMounts, type HomePlaces } from './home.js';
import { HookWatch } from './hook-watch.js';
import { withInbound } from './inbound.js';
import { bound, exposed } from './mounts.js';
import { closedNetwork, openNetwork } from './network.js';
import { reachableHosts, type Occupant } from './occupant.js';
import { sandboxPlaces } from './places.js';
import { INSIDE } from './private-git.js';
import { RunFolder } from './run-folder.js';
import { SharedFolders } from './shared-folders.js';
import { shellWords } from './shell.js';
import { programPaths } from './toolchains.js';
import { apartFrom, joinPaths, unconfined, type Variables } from './variables.js';
import { HostView } from './view.js';

/** A held-out check's caches are read-only, which these tools do not take. */
const WITHOUT_CACHES = { GOCACHE: '/tmp/go-build', UV_NO_CACHE: '1' };

function variablesOf({ id, dir, port, recipe: { env } }: WorkspaceRow, occupant: Occupant): Variables {
  // A copy's teardown must not remove what the workspace's setup has named by its id.
  const place = occupant.kind === 'copy' ? { ...occupant, id: `${id}-copy` } : { id, dir, port };
  const variables = workspaceVariables({ ...place, env });
  if (occupant.kind === 'service') variables.PORT = String(occupant.port);
  // An agent must still find the programs that it was installed with.
  if (occupant.kind === 'agent' && env?.PATH !== undefined)
    variables.PATH = joinPaths(env.PATH, occupant.agent.launch.env.PATH ?? process.env.PATH);
  return variables;
}

/** Gives all that runs an agent's code its variables, and its sandbox. */
@Injectable()
export class Sandboxes {
  private hasStartedOne = false;
  private readonly shared = new SharedFolders();

  constructor(
    private readonly installation: Installation,
    private readonly host: Host,
  ) {}

  /** Why no sandbox can start on this host. The owner may fix that at any time. */
  async problem(): Promise<string | null> {
    const problem = this.hasStartedOne ? null : await sandboxProblem();
    this.hasStartedOne = problem === null;
    return problem;
  }

  hooksOf(scope: ProcessScope, workspace: WorkspaceRow): HookWatch {
    return new HookWatch(this.placesOf(workspace).hooks, new Git(scope, workspace.dir));
  }

  /** It is a sandbox if the workspace asks for one. It throws if that cannot be made, and lasts until the scope closes. */
  async enclose(scope: ProcessScope, workspace: WorkspaceRow, occupant: Occupant): Promise<Confinement> {
    const { sandbox } = workspace.recipe;
    const variables = variablesOf(workspace, occupant);
    if (!sandbox) return unconfined(variables);
    const rules: SandboxRules = sandbox === true ? {} : sandbox;
    const [problem, workspaces] = await Promise.all([
      this.problem(),
      this.host.read((state) => state.find('workspaces', { host: workspace.host, archived: false })),
    ]);
    if (problem) throw new Error(problem);
    const { settings } = this.installation;
    const view = new HostView(settings.home, workspace, [workspace, ...workspaces], rules);
    if (isWithin(workspace.dir, view.home))
      throw new Error('The sandbox hides your home folder, and this workspace’s folder holds it.');

    const places = this.placesOf(workspace);
    const run = await RunFolder.make(settings);
    const onlyReads = occupant.kind === 'agent' && !occupant.writes;
    if (occupant.kind !== 'copy' && !onlyReads) this.shared.enter(run, workspace.dir);
    await scope.afterClose(() => this.shared.leave(run));
    const home: HomePlaces = { home: view.home, scratch: run.path };

    const agent = occupant.kind === 'agent' ? occupant.agent : undefined;
    const given = { ...withoutSettings(), ...agent?.launch.env };
    const needs = agent?.profile.sandboxNeeds?.(given, view.home, agent.launch) ?? {};
    const isHeldOut = occupant.kind === 'copy' && occupant.isHeldOut;
    const caches = occupant.kind === 'copy' ? places.cleanCaches : places.caches;
    const [folder, ofAgent, ofCaches, ofSettings] = await Promise.all([
      this.folderLayout(scope, workspace, occupant, view, run),
      agent && this.agentLayout(agent, needs, home, places.stateOf(agent.profile.id)),
      cacheMounts(home, caches, isHeldOut ? 'read' : 'write'),
      settingsMounts(home),
    ]);
    const ignoring = (needs.ignoring ?? []).map((name) => join(workspace.dir, name));
    const ofIgnoring = await ignoringMounts(
      home,
      ignoring.filter((path) => !view.writable.includes(path)),
    );
    const ofAgents = agent ? [settings.internalUrl, ...(needs.hosts ?? [])] : [];
    const outbound = rules.allowedDomains
      ? await closedNetwork(
          reachableHosts([...rules.allowedDomains, ...ofAgents], workspace, occupant),
          agent?.launch.env.no_proxy,
        )
      : openNetwork();
    const network =
      rules.allowedDomains && occupant.kind === 'service'
        ? await withInbound(outbound, occupant.port, run.path)
        : outbound;
    await scope.afterClose(() => network.close().catch(() => undefined));

    const isWanted = (name: string) => Boolean(rules.env?.includes(name) || needs.variables?.test(name));
    const inside = {
      // Of two at one path, the later stands.
      mounts: [
        ...view.privateMounts(),
        ...view.toolMounts({ ...given, PATH: joinPaths(variables.PATH, given.PATH) }),
        // Whether it needs the bridge is known only once it runs.
        ...(agent ? view.bridgeMounts() : []),
        ...ofCaches,
        ...ofSettings,
        ...view.chosenMounts(!isHeldOut),
        ...view.secretMounts(),
        ...(ofAgent?.mounts ?? []),
        ...folder.mounts,
        ...ofIgnoring,
        bound('read', home.scratch, `${INSIDE}/given`),
      ],
      prelude: [...folder.prelude, ...(ofAgent?.prelude ?? [])],
      env: {
        ...allowedVariables(given, isWanted),
        ...needs.env,
        ...(isHeldOut && WITHOUT_CACHES),
        HOME: view.home,
        TMPDIR: '/tmp',
      },
      variables: apartFrom(variables, { ...needs.env, ...needs.programs, ...(isHeldOut && WITHOUT_CACHES) }),
    };
    const dir = occupant.kind === 'copy' ? occupant.dir : workspace.dir;
    return new Enclosure(findProgram('bwrap') ?? 'bwrap', dir, inside, network);
  }

  private placesOf(workspace: WorkspaceRow) {
    return sandboxPlaces(this.installation.settings.home, workspace);
  }

  /** A sub-agent begins from what its root has committed. */
  private async rootsHooks({ rootSessionId, path }: WorkspaceRow): Promise<string | undefined> {
    const root =
      rootSessionId === null
        ? undefined
        : await this.host.read((state) => state.get('sessions', rootSessionId));
    return root && sandboxPlaces(this.installation.settings.home, { id: root.workspaceId, path }).hooks;
  }

  private async folderLayout(
    scope: ProcessScope,
    workspace: WorkspaceRow,
    occupant: Occupant,
    view: HostView,
    run: RunFolder,
  ): Promise<Layout> {
    const repositories = await repositoriesOf(scope, workspace);
    if (occupant.kind === 'copy') return copyLayout(repositories, occupant);
    const isReader = occupant.kind === 'agent' && !occupant.writes;
    const hooks = this.hooksOf(scope, workspace);
    // A setup installs the hooks, from the files of the base.
    if (repositories.length > 0 && occupant.kind !== 'setup' && !existsSync(hooks.file))
      await hooks.begin(await this.rootsHooks(workspace));
    const guards = isReader
      ? undefined
      : new Guards(workspace.dir, view.writable, (made) => run.noteMade(made));
    const kept = occupant.kind === 'agent' && occupant.writes ? this.placesOf(workspace).git : undefined;
    const ofOthers = this.shared.guardsIn(workspace.dir);
    if (ofOthers) guards?.adopt(ofOthers);
    const layout = await workspaceLayout(
      repositories,
      { dir: workspace.dir, scratch: run.path, kept },
      guards,
    );
    if (guards) this.shared.noteGuards(run, guards.mounts);
    return layout;
  }

  private async agentLayout(
    { launch }: Launchable,
    needs: SandboxNeeds,
    home: HomePlaces,
    state: string,
  ): Promise<Layout> {
    const copied = (needs.copied ?? []).filter(existsSync);
    await Promise.all(copied.map((file, index) => copyFile(file, join(home.scratch, `copied-${index}`))));
    const programs = Object.entries(needs.programs ?? {});
    for (const [name, { command, args }] of programs) {
      const script = `#!/bin/sh\nexec ${shellWords(command, ...args)} "$@"\n`;
      await writeFile(join(home.scratch, name), script, { mode: 0o755 });
    }
    return {
      mounts: [
        ...[launch, ...Object.values(needs.programs ?? {})]
          .flatMap((program) => programPaths(program, home.home))
          .flatMap((path) => exposed('read', path)),
        ...(await agentMounts(home, state, needs)),
      ],
      prelude: [
        ...programs.map(([name]) => `export ${name}=${INSIDE}/given/${name}`),
        ...copied.map(
          (file, index) =>
            `mkdir -p ${shellWords(dirname(file))} && cp --remove-destination ${shellWords(`${INSIDE}/given/copied-${index}`, file)}`,
        ),
      ],
    };
  }
}
