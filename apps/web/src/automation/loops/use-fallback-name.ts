import { useAgents } from '../../core/agents/use-agents';
import type { Loop } from './looks';

/** The name of a loop's fallback agent, if it has one. */
export const useFallbackName = (host: string, { fallback }: Loop): string | undefined =>
  useAgents(host).find(({ id }) => id === fallback?.agent)?.name ?? fallback?.agent;
