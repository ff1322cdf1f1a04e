import { Space, Text } from '@mantine/core';
import { IconPlayerPlay, IconPlayerStopFilled } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { SessionChange, SessionView } from '#events';
import { SettingsMenu } from '../../core/agents/settings-menu';
import { workspaceQuery } from '../../core/workspaces/queries';
import { useAction } from '../../engine/api/use-action';
import { ActionButton } from '../../engine/controls/action-button';
import { InlineError } from '../../engine/controls/inline-error';
import type { Draft } from '../../engine/storage/use-draft';
import { useImages } from '../../core/images/use-images';
import { OfferChips } from '../../automation/offers/offer-chips';
import { usePicks } from '../../automation/offers/use-picks';
import { PlanFirst } from '../../automation/plans/plan-first';
import { useContinue, useStop } from '../../core/turns/actions';
import { COMPOSER_HINTS } from '../../core/workspaces/statuses';
import { Composer } from '../../core/composer/composer';
import { toSession, useOutbox } from '../../core/composer/use-outbox';

export function SessionComposer({ session, draft }: { session: SessionView; draft: Draft<string> }) {
  const { host, status = 'ready' } = useQuery(workspaceQuery(session.workspaceId)).data ?? {};
  const { agent } = session.settings;
  const images = useImages(session.id, { workspaceId: session.workspaceId, host, agent });
  const picks = usePicks(session.id, session.offer, draft);
  const outbox = useOutbox(session.id, toSession(session.id));
  const choose = useAction((write, change: SessionChange) =>
    write('PATCH /sessions/:id', { id: session.id, body: change }),
  );
  const stop = useStop(session);
  const proceed = useContinue(session);

  const idle = session.status === 'idle';
  const busy = !idle && session.status !== 'interrupted';
  const stoppable = busy || (idle && session.liveSubagents > 0);
  const chosen = choose.isPending ? choose.variables : {};

  return (
    <>
      <OfferChips sessionId={session.id} offer={session.offer} picks={picks} />
      <Composer
        draft={draft}
        images={images}
        agent={agent}
        outbox={outbox}
        // A "Go" that an ordinary chip put in the draft is only text.
        gate={picks.picked.length > 0 ? null : (session.plan?.gate ?? null)}
        placeholder={COMPOSER_HINTS[status] ?? (busy ? 'Queue a message…' : 'Message the agent…')}
      >
        {session.kind === 'side' ? (
          <Text size="xs" c="dimmed" px={8}>
            Read-only
          </Text>
        ) : (
          <SettingsMenu
            host={host}
            value={{ ...session.settings, ...chosen.settings }}
            pending={chosen.settings !== undefined}
            onChange={(settings) => choose.mutate({ settings })}
          />
        )}
        {session.kind === 'chat' && (
          <PlanFirst mode={chosen.mode ?? session.mode} onChange={(mode) => choose.mutate({ mode })} />
        )}
        <Space flex={1} />
        {stoppable && (
          <ActionButton action={stop} repeatable leftSection={<IconPlayerStopFilled size={12} />}>
            Stop
          </ActionButton>
        )}
        {idle && session.canContinue && (
          <ActionButton
            action={proceed}
            variant="subtle"
            color="gray"
            leftSection={<IconPlayerPlay size={12} />}
          >
            Continue
          </ActionButton>
        )}
      </Composer>
      <InlineError error={choose.error} />
      {stoppable && <InlineError error={stop.error} />}
      {idle && <InlineError error={proceed.error} />}
    </>
  );
}
