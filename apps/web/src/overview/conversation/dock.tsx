import { useQuery } from '@tanstack/react-query';
import { lazy, Suspense, type MouseEvent } from 'react';
import type { SessionView } from '#events';
import { sessionQuery } from '../../core/sessions/queries';
import { ApprovalCard } from '../../core/approvals/approval-card';
import { isTouchScreen } from '../../engine/theme/touch';
import { useDraft, type Draft } from '../../engine/storage/use-draft';
import { CrewNotice } from '../../automation/crews/crew-notice';
import { InstructionComposer, UnsentInstructions } from '../../automation/instructions/instruction-composer';
import { SessionQuestions } from '../../automation/questions/session-questions';
import { NO_EDITS } from '../../core/turns/queue-edits';
import { TurnState } from '../../core/turns/turn-state';
import classes from './conversation.module.css';
import { SessionComposer } from './session-composer';

const PlanCard = lazy(async () => ({ default: (await import('../../automation/plans/plan-card')).PlanCard }));
const Queue = lazy(async () => ({ default: (await import('../../core/turns/queue')).Queue }));
const Instructions = lazy(async () => ({
  default: (await import('../../automation/instructions/instructions')).Instructions,
}));
const ReviewStatus = lazy(async () => ({
  default: (await import('../../automation/reviews/review-status')).ReviewStatus,
}));

/** A button that acts is about to be disabled or to go. Keys would then reach the page's shortcuts. */
function focusComposer({ target, currentTarget }: MouseEvent): void {
  if (
    target instanceof Element &&
    target.closest('button[aria-busy]:not([aria-haspopup])') &&
    !isTouchScreen()
  )
    currentTarget.querySelector<HTMLElement>('textarea[aria-label=Message]')?.focus();
}

/** All that lies below the transcript. The plan comes last, so that its chips keep their place. */
export function Dock({ session, draft }: { session: SessionView; draft: Draft<string> }) {
  const { approval, review } = session;
  // A sub-agent has a workspace of its own, but the loop that it serves is its root's.
  const { workspaceId } = useQuery(sessionQuery(session.rootSessionId ?? session.id)).data ?? session;
  const inLoop = session.managed && session.kind !== 'side';
  const edits = useDraft(`queue.${session.id}`, NO_EDITS);
  const hasQueue = session.queue.length > 0 || edits[0] !== NO_EDITS;
  return (
    <div role="presentation" className={classes.dock} onClick={focusComposer}>
      <div className={classes.pending}>
        {approval && <ApprovalCard key={approval.id} sessionId={session.id} approval={approval} />}
        <SessionQuestions session={session} />
        <TurnState session={session} />
        <Suspense>{review && <ReviewStatus key={session.id} session={session} review={review} />}</Suspense>
        <CrewNotice session={session} />
        {session.kind === 'loop' && !inLoop && <UnsentInstructions workspaceId={workspaceId} draft={draft} />}
        <Suspense>{hasQueue && <Queue session={session} edits={edits} />}</Suspense>
        <Suspense>
          {inLoop && (
            <Instructions
              workspaceId={workspaceId}
              title="Instructions"
              states={['pending', 'dispatching', 'delivered']}
            />
          )}
        </Suspense>
      </div>
      <Suspense>{session.plan && <PlanCard session={session} />}</Suspense>
      {inLoop ? (
        <InstructionComposer workspaceId={workspaceId} draft={draft} />
      ) : (
        <SessionComposer session={session} draft={draft} />
      )}
    </div>
  );
}
