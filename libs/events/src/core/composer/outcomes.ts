import { z } from 'zod';
import { ofWorkspace } from '../workspaces/outcomes.js';
import { slashCommand } from './views.js';

export const composerOutcomes = {
  /** A project can define its own, so they are kept for each workspace. */
  CommandsOffered: ofWorkspace.extend({ agent: z.string(), commands: z.array(slashCommand) }),
};
