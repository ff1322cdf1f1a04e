import { readSettings } from '#platform';
import { homeHolder } from './home-lock.js';
import { mustStayDown } from '../system-service/stay-down.js';
import { savedVariables } from '../system-service/variables.js';

/**
 * Gives this process the service's variables, or else answers why it should not run.
 * That is no failure, which the system would answer by starting it again.
 */
export function enterService(): string | undefined {
  const { home } = readSettings();
  const saved = savedVariables(home);
  if (!saved) return `${home} has no service. \`reprise service install\` sets one up.`;
  if (mustStayDown(home)) return 'Reprise was stopped with `reprise down`. `reprise up --detach` starts it.';
  const holder = homeHolder(home);
  if (holder) return `Reprise is already running on ${home} (pid ${holder.pid}).`;
  // The definition's PATH is the saved one, made fit for a service.
  Object.assign(process.env, saved, { REPRISE_HOME: home, PATH: process.env.PATH });
  return undefined;
}
