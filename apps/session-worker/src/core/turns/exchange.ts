import type { ContentBlock } from '@agentclientprotocol/sdk';
import { Injectable, Logger } from '@nestjs/common';
import { Broker } from '#bus';
import { Database, storeUpload } from '#db';
import { duringTurn, noteCommands, noteQuotaWarning, turnIds, type SessionRow, type TurnRow } from '#domain';
import { subjects, type QuotaWarning, type TurnEnding } from '#events';
import { Installation, messageOf } from '#platform';
import { untilAborted } from '../../engine/until-aborted.js';
import type { Agent } from '../agents/agent.js';
import { Permissions } from '../approvals/permissions.js';
import { storedCommands } from '../composer/slash-commands.js';
import { Host } from '../hosts/host.js';
import { Recorder } from '../transcript/recorder.js';
import { endingOfAnswer } from './ending.js';
import { HeldOutput } from './held-output.js';
import { followToEnd, promptToEnd } from './prompting.js';
import { TurnListener } from './turn-listener.js';
import { Watchdog } from './watchdog.js';

/** The part of a turn in which its agent works: the prompt goes out, and all that comes back is recorded. */
@Injectable()
export class Exchange {
  constructor(
    private readonly installation: Installation,
    private readonly broker: Broker,
    private readonly database: Database,
    private readonly host: Host,
    private readonly permissions: Permissions,
  ) {}

  /** With no prompt, the agent is already at work. */
  async run(
    { turn, session }: { turn: TurnRow; session: SessionRow },
    agent: Agent,
    prompt: { conversationId: string; blocks: ContentBlock[] } | undefined,
    signal: AbortSignal,
  ): Promise<TurnEnding> {
    const recorder = this.recorderFor(turn);
    const watchdog = new Watchdog(this.installation.config.silenceSeconds);
    const storedMeter = agent.conversation?.wasLoaded ? session.conversation?.costMeter : undefined;
    const listener = new TurnListener(agent, recorder, watchdog, storedMeter, {
      askPermission: (call, options, asking) =>
        this.permissions.answer(
          {
            turnId: turn.id,
            dir: agent.place.dir,
            profile: agent.profile,
            call,
            options,
            onOwnersDenial: () => recorder.noteDenied(call.toolCallId),
          },
          asking,
        ),
      reportUsage: (usage) =>
        recorder.store([{ type: 'UsageReported', data: { ...turnIds(turn), ...usage } }]),
      reportTodos: (todos) => recorder.store([{ type: 'TodosReported', data: { ...turnIds(turn), todos } }]),
      reportWarning: (warning) => this.noteWarning(agent.profile.id, warning),
    });
    if (agent.listener instanceof HeldOutput) agent.listener.handTo(listener);
    agent.listener = listener;
    try {
      signal.throwIfAborted();
      const work = prompt
        ? promptToEnd(agent, prompt.conversationId, prompt.blocks, listener)
        : followToEnd(agent, listener, watchdog);
      const answer = await untilAborted(Promise.race([work, watchdog.stalled]), signal);
      return answer
        ? endingOfAnswer(answer, turn.prompt, recorder.hasOutput, agent.profile)
        : { outcome: 'completed' };
    } finally {
      listener.end();
      // What a stopped agent says on its way out still belongs to this turn.
      if (signal.aborted) await agent.close();
      agent.lastMessageIds = listener.messageIds;
      agent.listener = new HeldOutput(listener.messageIds);
      await Promise.all([recorder.finish(), this.noteCommands(turn.workspaceId, agent)]);
    }
  }

  private recorderFor(turn: TurnRow): Recorder {
    return new Recorder(turnIds(turn), {
      store: (outcomes) => this.host.observe((state) => duringTurn(state, turn.id, outcomes)),
      storeImage: (image) =>
        this.host.despiteOutages(() =>
          storeUpload(this.database, { ...image, workspaceId: turn.workspaceId }),
        ),
      stream: (delta) => this.broker.tell(subjects.deltas, delta),
    });
  }

  /** A warning is only advice, and the next one repeats it, so no turn fails over one that is lost. */
  private noteWarning(agent: string, warning: QuotaWarning | null): void {
    this.host
      .observe((state) => noteQuotaWarning(state, { host: this.host.name, agent }, warning))
      .catch((error: unknown) => new Logger(Exchange.name).warn(messageOf(error)));
  }

  private async noteCommands(workspaceId: string, { profile, commands }: Agent): Promise<void> {
    if (commands)
      await this.host.observe((state) =>
        noteCommands(state, { workspaceId, agent: profile.id, commands: storedCommands(commands) }),
      );
  }
}
