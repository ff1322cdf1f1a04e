import { useQuery } from '@tanstack/react-query';
import { overviewQuery } from '../../core/live/overview-query';
import { QuestionCard } from './question-card';

export function OpenQuestions({ workspaceId }: { workspaceId: string }) {
  const { data: questions } = useQuery({
    ...overviewQuery,
    select: ({ workspaces }) => workspaces.find(({ id }) => id === workspaceId)?.questions,
  });
  return questions?.map((question) => <QuestionCard key={question.id} question={question} />);
}
