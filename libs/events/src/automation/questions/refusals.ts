export const questionRefusals = {
  question_not_found: [404, 'This workspace has no such question.'],
  question_settled: [409, 'This question was already answered, or no longer matters.'],
  too_many_questions: [409, 'Twenty questions already await the owner. End your turn.'],
} as const;
