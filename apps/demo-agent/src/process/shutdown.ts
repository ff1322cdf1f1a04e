import { z } from 'zod';

/** The polite ways of ending an agent's work. */
export const stopRequest = z.enum(['cancel', 'sigterm', 'stdin']);
type StopRequest = z.infer<typeof stopRequest>;

/** Even an agent that ignores everything does not outlive a broken test run for long. */
const LONGEST_DEFIANCE_MS = 10 * 60_000;

const ignored = new Set<StopRequest>();

export const ignores = (request: StopRequest): boolean => ignored.has(request);

export function ignore(requests: StopRequest[]): void {
  for (const request of requests) ignored.add(request);
  if (requests.includes('sigterm')) process.on('SIGTERM', () => {});
}

export function exitWithInput(): void {
  const exit = () => setTimeout(() => process.exit(0), ignores('stdin') ? LONGEST_DEFIANCE_MS : 0);
  process.stdin.once('close', exit);
  process.stdout.on('error', exit);
}
