import { z } from 'zod';
import { agentSettings } from '../agents/settings.js';
import { recipe } from './recipe.js';
import { folderProblem, isolation, survivor, workspaceFault, workspacePlace } from './views.js';
import { existingBranch, pullRequestLink } from './pull-request-link.js';

export const ofWorkspace = z.object({ workspaceId: z.string() });

export const workspaceOutcomes = {
  WorkspaceCreated: ofWorkspace.extend({
    name: z.string(),
    host: z.string(),
    path: z.string(),
    subfolder: z.string().optional(),
    dir: z.string(),
    isolation,
    branch: z.string().nullable(),
    baseBranch: z.string().nullable(),
    baseCommit: z.string().nullable(),
    settings: agentSettings,
    recipe,
    rootSessionId: z.string().optional(),
    jobId: z.string().optional(),
    existingBranch: existingBranch.optional(),
    /** The one that it begins on. */
    pullRequest: pullRequestLink.optional(),
    warnings: z.array(z.string()),
  }),
  WorkspaceRenamed: ofWorkspace.extend({ name: z.string() }),
  WorkspaceSettingsChosen: ofWorkspace.extend({ settings: agentSettings }),
  WorkspaceRecipeChosen: ofWorkspace.extend({ recipe: recipe.partial() }),
  /** `port` is the first of ten. */
  PortsAssigned: ofWorkspace.extend({ port: z.int() }),
  /** The host had no other block for another workspace, and this one is archived. */
  PortsReleased: ofWorkspace,
  PreparationStarted: ofWorkspace,
  /** `branch` is set if git could not make the one that was chosen. */
  WorktreeCreated: ofWorkspace.extend({ branch: z.string().optional() }),
  /** For a workspace that learns only while it is prepared which commit it begins from. */
  BaseCommitFound: ofWorkspace.extend({ baseCommit: z.string() }),
  WorkspacePrepared: ofWorkspace.extend({
    warnings: z.array(z.string()),
    /** About the protected paths. Each run of the checks replaces them. */
    ruleWarnings: z.array(z.string()).optional(),
  }),
  PreparationFailed: ofWorkspace.extend({ error: z.string(), output: z.string() }),
  PreparationRequeued: ofWorkspace,
  /** `workId` is the turn, check run, operation or setup whose end could not be recorded. */
  WorkspaceFaulted: ofWorkspace.extend({
    ...workspaceFault.omit({ time: true }).shape,
    workId: z.string().nullable(),
  }),
  WorkspaceFaultCleared: ofWorkspace,
  FolderProblemFound: ofWorkspace.extend(folderProblem.shape),
  FolderProblemCleared: ofWorkspace,
  WorkspaceMoved: workspacePlace,
  WorkspaceArchived: ofWorkspace,
  WorkspaceUnarchived: ofWorkspace,
  ProcessesSurvived: ofWorkspace.extend({ survivors: z.array(survivor) }),
  SurvivorsDismissed: ofWorkspace,
};
