import { useQuery } from '@tanstack/react-query';
import type { AgentView } from '#events';
import { agentsQuery } from './queries';

export const useAgents = (host: string | undefined): AgentView[] =>
  useQuery(agentsQuery).data?.filter((agent) => agent.host === host) ?? [];

export const agentLabel = ({ name, scripted }: AgentView): string => (scripted ? `${name} (scripted)` : name);

export const isRealAndReady = ({ available, scripted }: AgentView): boolean => available && !scripted;
