import type { SessionView } from '#events';
import { Notice } from '../controls/notice';
import { Sentence } from '../controls/sentence';
import { Interruption } from '../sessions/interruption';
import { STATUSES } from '../sessions/statuses';

/** Why the agent is not at work, when it has work to do. */
export function TurnState({ session }: { session: SessionView }) {
  if (session.status === 'interrupted') {
    const title = session.managed ? (
      <Sentence text={session.detail ?? ''} />
    ) : (
      <Interruption session={session} />
    );
    return (
      <Notice tone={session.managed ? 'quiet' : 'danger'} icon={STATUSES.interrupted.icon} title={title} />
    );
  }
  if (session.status !== 'queued' || !session.detail) return null;
  return <Notice tone="quiet" icon={STATUSES.queued.icon} title={<Sentence text={session.detail} />} />;
}
