import { takeNotes } from './loops/note-taking.js';
import { isShop } from './loops/shop-bugs.js';
import { repairShop } from './loops/shop-repair.js';
import { asksForPlan, stageIn } from './plans/approved-stage.js';
import { proposePlan } from './plans/proposals.js';
import { carryOut } from './plans/stage-work.js';
import { asksForReview, reportIn } from './prompts/reviews.js';
import { review } from './reviews/review.js';
import { sumUp } from './reviews/summary.js';
import { answerAside } from './side-chats/answer.js';
import type { Turn } from './turns/turn.js';

/** What the agent does by itself in a turn with no script. Undefined in a plain chat, which gets the show. */
export function improvise(turn: Turn, request: string, context: string[]): Promise<void> | undefined {
  const { cwd, state } = turn.conversation;
  if (state.parentsLastWords !== undefined) return answerAside(turn, state.parentsLastWords);
  if (turn.assignment) return (isShop(cwd) ? repairShop : takeNotes)(turn, turn.assignment);
  const report = reportIn(request);
  if (report) return sumUp(turn, report);
  if (asksForReview(request)) return review(turn);
  if (asksForPlan(context)) return proposePlan(turn, request);
  const stage = stageIn(request);
  return stage && carryOut(turn, stage);
}
