import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { Injectable } from '@nestjs/common';
import { dirInHome, type State, type WorkspaceRow } from '#domain';
import type { FoundPlaces, RequestData, WorkspaceMove, WorkspacePlace } from '#events';
import { messageOf } from '#platform';
import { AgentPool } from '../agents/agent-pool.js';
import { Host } from '../hosts/host.js';
import type { ProcessScope } from '../processes/process-scope.js';
import { Processes } from '../processes/processes.js';
import { hasFolder } from '../repositories/branch.js';
import { Git } from '../repositories/git.js';
import { rootOf } from '../repositories/layout.js';
import { FolderWatch } from './folder-watch.js';
import { relink } from './relink.js';
import { resolveFolder } from './resolve-folder.js';
import { linkedGitDir } from './whereabouts.js';

const FIND_WITHIN_MS = 20_000;

function withOthersThatMayHaveMoved(state: State, workspaceId: string) {
  const workspace = state.must('workspaces', workspaceId);
  const { host, path } = workspace;
  const others = [
    ...state.find('workspaces', { host, path }),
    ...state.find('workspaces', { host, hasFolderProblem: true }).filter((other) => other.path !== path),
  ];
  return { workspace, others: others.filter(({ id }) => id !== workspaceId) };
}

async function repositoryAt(scope: ProcessScope, path: string): Promise<string> {
  const root = await rootOf(new Git(scope, path));
  if (root === null) throw new Error(`${path} is not a git repository.`);
  return root;
}

/** Finds a workspace where the owner says that it has gone, and the others that have moved in the same way. */
@Injectable()
export class PlaceFinder {
  constructor(
    private readonly host: Host,
    private readonly processes: Processes,
    private readonly agents: AgentPool,
    private readonly folders: FolderWatch,
  ) {}

  async find({ workspaceId, ...move }: RequestData<'WorkspaceMoveRequested'>): Promise<FoundPlaces> {
    const { workspace, others } = await this.host.read((state) =>
      withOthersThatMayHaveMoved(state, workspaceId),
    );
    if (!this.isLost(workspace)) return { places: [], problem: null };
    try {
      return await this.processes.within(workspaceId, FIND_WITHIN_MS, async (scope) => {
        // Asked first, since git fixes the links of all of a repository's worktrees at once.
        const lost = others.filter((other) => this.isLost(other));
        const own = await this.locate(scope, workspace, move);
        const places = [own];
        for (const other of lost) {
          const beside = dirInHome({ worktreesDir: dirname(own.dir) }, other);
          const alike = {
            path: other.path === workspace.path ? own.path : undefined,
            dir: !hasFolder(other) && linkedGitDir(beside) ? beside : undefined,
          };
          // One that has moved in another way still says so, and is given its own path.
          const place = await this.locate(scope, other, alike).catch(() => undefined);
          if (place) places.push(place);
        }
        return { places, problem: null };
      });
    } catch (error) {
      return { places: [], problem: `Nothing was changed: ${messageOf(error)}` };
    }
  }

  private isLost(workspace: WorkspaceRow): boolean {
    const code = this.folders.problemOf({ ...workspace, archived: false })?.code;
    return code !== undefined && code !== 'folder_taken';
  }

  private async locate(
    scope: ProcessScope,
    workspace: WorkspaceRow,
    move: WorkspaceMove,
  ): Promise<WorkspacePlace> {
    const { id: workspaceId, isolation } = workspace;
    const folder = await resolveFolder(move.path ?? workspace.path);
    const place =
      isolation === 'none'
        ? { path: folder, dir: folder }
        : {
            path: await repositoryAt(scope, folder),
            dir: move.dir ? await resolveFolder(move.dir) : this.likelyDir(workspace),
          };
    if (place.path === workspace.path && place.dir === workspace.dir)
      throw new Error('that is where it was. Give its new path.');
    if (isolation === 'worktree') await relink(scope, { ...workspace, ...place });
    // An agent was told its folder when it started.
    await this.agents.closeWarm((agent) => agent.workspaceId === workspaceId);
    return { workspaceId, ...place };
  }

  private likelyDir(workspace: WorkspaceRow): string {
    const inHome = dirInHome(this.host, workspace);
    return !hasFolder(workspace) && existsSync(inHome) ? inHome : workspace.dir;
  }
}
