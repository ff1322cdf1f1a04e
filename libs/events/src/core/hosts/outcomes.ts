import { z } from 'zod';
import { choice, diskSpace, foundAgent } from './views.js';

const onHost = z.object({ host: z.string() });

export const hostOutcomes = {
  HostStarted: onHost.extend({ homeId: z.string(), epoch: z.int(), worktreesDir: z.string() }),
  AgentsFound: onHost.extend({ agents: z.array(foundAgent), defaultAgent: z.string() }),
  DiskSpaceChanged: onHost.extend({ space: diskSpace, freeBytes: z.number() }),
  AgentOptionsOffered: onHost.extend({
    agent: z.string(),
    models: z.array(choice),
    efforts: z.array(choice),
    acceptsImages: z.boolean().optional(),
  }),
};
