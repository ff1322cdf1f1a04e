import type { World } from '../world.js';
import { IN_PLAIN_FOLDERS } from './folders.js';
import { landing, lanes, sandbox } from './landings.js';
import { pullRequest } from './pull-request.js';
import { removal } from './removal.js';
import type { Scenario } from './scenario.js';
import { service } from './service.js';

/** Those that this machine can run, the longest first. */
export const scenariosFor = ({ forges, hasSandbox }: World): Record<string, Scenario> => ({
  lanes,
  ...(forges.length > 0 && { 'pull-request': pullRequest }),
  ...(hasSandbox && { sandbox }),
  landing,
  removal,
  service,
  ...IN_PLAIN_FOLDERS,
});
