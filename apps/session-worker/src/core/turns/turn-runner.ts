import type { ContentBlock } from '@agentclientprotocol/sdk';
import { Injectable } from '@nestjs/common';
import {
  baselineTreeOf,
  completeTurn,
  CUT_BY_RESTART,
  endTurn,
  framingOf,
  isWriter,
  leavesConversation,
  promptTurn,
  type SessionRow,
  type State,
  type TurnRow,
  type WorkRow,
  type WorkspaceRow,
} from '#domain';
import type { Outcome, TurnEnding } from '#events';
import { Installation } from '#platform';
import { AgentPool } from '../agents/agent-pool.js';
import { AgentGone, type Agent } from '../agents/agent.js';
import { Checkpoints } from '../checkpoints/checkpoints.js';
import { Retention } from '../checkpoints/retention.js';
import { Attachments } from '../composer/attachments.js';
import { Host } from '../hosts/host.js';
import { PrivateBranches } from '../sandbox/private-branches.js';
import { noticesFor } from '../transcript/notices.js';
import type { Run, Runner } from '../work/runner.js';
import { AgentStart } from './agent-start.js';
import { ColdStarts } from './cold-starts.js';
import { endingOfError } from './ending.js';
import { Exchange } from './exchange.js';
import { IdleAgents } from './idle-agents.js';

interface LoadedTurn {
  turn: TurnRow;
  session: SessionRow;
  workspace: WorkspaceRow;
  baseTree: string | null;
  framing: string | null;
}

function loadTurn(state: State, { id, workspaceId }: WorkRow): LoadedTurn {
  const turn = state.must('turns', id);
  return {
    turn,
    session: state.must('sessions', turn.sessionId),
    workspace: state.must('workspaces', workspaceId),
    baseTree: baselineTreeOf(state, workspaceId),
    framing: turn.unprompted ? null : framingOf(state, turn),
  };
}

/** What the sandbox denied the agent, what became of its commits, and what ended with it. */
const closingNotices = (turn: TurnRow, agent: Agent | undefined): Outcome[] =>
  noticesFor(turn, [
    ...(agent?.confinement?.explain(agent.toolOutput) ?? []),
    ...(agent?.notices.splice(0) ?? []),
  ]);

/** Takes one admitted turn to its end. */
@Injectable()
export class TurnRunner implements Runner {
  constructor(
    private readonly installation: Installation,
    private readonly host: Host,
    private readonly pool: AgentPool,
    private readonly idleAgents: IdleAgents,
    private readonly exchange: Exchange,
    private readonly checkpoints: Checkpoints,
    private readonly retention: Retention,
    private readonly coldStarts: ColdStarts,
    private readonly attachments: Attachments,
    private readonly branches: PrivateBranches,
  ) {}

  load(state: State, work: WorkRow): Run {
    const loaded = loadTurn(state, work);
    return (signal) => this.run(loaded, signal);
  }

  async salvage(work: WorkRow): Promise<Outcome[]> {
    const loaded = await this.host.read((state) => loadTurn(state, work));
    if (isWriter(loaded.session)) await this.branches.take(loaded.workspace, { isAgentGone: true });
    return loaded.turn.prompted ? this.checkpoint(loaded) : [];
  }

  /** At the signal the turn ends as it was told to, or else as interrupted by a restart. */
  private async run(work: LoadedTurn, signal: AbortSignal): Promise<void> {
    const { turn, session, workspace } = work;
    const place = {
      sessionId: session.id,
      workspaceId: workspace.id,
      workspace,
      dir: workspace.dir,
      writes: isWriter(session),
      settings: session.settings,
    };
    const start = new AgentStart(this.pool, place, this.installation.config.startTimeoutSeconds, signal);
    let ending: TurnEnding = CUT_BY_RESTART;
    let wasPrompted = false;
    try {
      const { agent, prompt, opening } = turn.unprompted
        ? this.rejoin(work, start)
        : await this.prepare(work, start);
      // What the owner edited since the last turn is theirs, and a rewind to before this one must keep it.
      const found = await this.checkpoint(work, 'beforeTurnId');
      wasPrompted = await this.host.observe((state) =>
        promptTurn(state, turn.id, [...found, ...opening], work.framing),
      );
      // It runs while the agent thinks. The turn's own checkpoint waits for it.
      if (wasPrompted && place.writes) void this.retention.apply(workspace);
      if (wasPrompted) ending = await this.exchange.run(work, agent, prompt, signal);
      if (ending.outcome === 'completed' && (await this.complete(work, agent))) return;
    } catch (error) {
      const { quotaMarginSeconds } = this.installation.config;
      const { profile, news } = start.agent ?? {};
      if (!signal.aborted)
        ending = endingOfError(error, {
          wasPrompted: wasPrompted || turn.unprompted,
          profile,
          limit: news?.limit,
          quotaMarginSeconds,
        });
    }
    await start.agent?.close();
    const closing = wasPrompted
      ? [...closingNotices(turn, start.agent), ...(await this.checkpoint(work))]
      : [];
    await this.host.observe((state, { now }) => endTurn(state, turn.id, ending, now, closing));
  }

  private async prepare({ turn, session, framing }: LoadedTurn, start: AgentStart) {
    const started = await start.run(leavesConversation(session, turn) ? null : session.conversation);
    const { agent, conversation } = started;
    const { history, outcomes } = await this.coldStarts.of(turn, session, started);
    const { images, notices } = await this.attachments.of(turn, agent.acceptsImages);
    const texts = [history, framing, turn.prompt].filter((text) => text !== null);
    const blocks = [...texts.map((text): ContentBlock => ({ type: 'text', text })), ...images];
    return { agent, prompt: { conversationId: conversation.id, blocks }, opening: [...outcomes, ...notices] };
  }

  private rejoin({ session }: LoadedTurn, start: AgentStart) {
    const agent = (start.agent = this.pool.take(session.id));
    if (!agent) throw new AgentGone('The agent ended as it went back to work.');
    return { agent, prompt: undefined, opening: [] };
  }

  /** The agent is warm before the end is recorded, since the next turn may be admitted in the same commit. */
  private async complete(work: LoadedTurn, agent: Agent): Promise<boolean> {
    // Each iteration of a loop is a fresh session, so its agent has no follow-up to wait for.
    // A sandboxed one starts from the repository as it then is, and its commits are taken when it ends.
    if (work.session.kind === 'loop' || agent.confinement) await agent.close();
    const checkpoint = [...closingNotices(work.turn, agent), ...(await this.checkpoint(work))];
    this.idleAgents.keep(agent, work.turn);
    const isCompleted = await this.host.observe((state, { now }) =>
      completeTurn(state, work.turn.id, now, checkpoint),
    );
    if (isCompleted) this.idleAgents.watch(agent);
    return isCompleted;
  }

  private async checkpoint(
    { turn, session, workspace, baseTree }: LoadedTurn,
    as: 'turnId' | 'beforeTurnId' = 'turnId',
  ): Promise<Outcome[]> {
    return isWriter(session) ? [await this.checkpoints.save(workspace, { [as]: turn.id, baseTree })] : [];
  }
}
