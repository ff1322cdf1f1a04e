import { useQuery } from '@tanstack/react-query';
import { sessionQuery } from './queries';

export const useTitle = (sessionId: string): string | undefined =>
  useQuery(sessionQuery(sessionId)).data?.title;
