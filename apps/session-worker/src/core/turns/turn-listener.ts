import type * as acp from '@agentclientprotocol/sdk';
import type { UsageLimit } from '#agents';
import type { CostMeter, QuotaWarning, Usage } from '#events';
import type { Agent } from '../agents/agent.js';
import type { Listener } from '../agents/agent-connection.js';
import type { Recorder } from '../transcript/recorder.js';
import { type Watchdog } from './watchdog.js';

interface Outlets {
  askPermission(
    call: acp.ToolCallUpdate,
    options: acp.PermissionOption[],
    signal: AbortSignal,
  ): Promise<acp.RequestPermissionOutcome>;
  reportUsage(usage: Usage & { costMeter?: CostMeter }): void;
  reportWarning(warning: QuotaWarning | null): void;
}

const warningOf = ({ status, utilization, resetAt }: UsageLimit): QuotaWarning | null =>
  status === 'near'
    ? { utilization: utilization ?? null, resetAt: resetAt ? new Date(resetAt).toISOString() : null }
    : null;

/** A loaded conversation's total goes on from its end, or after a kill from its last clean exit, or from nothing. */
function meterAfterLoad(firstReport: number, stored: CostMeter | undefined): CostMeter {
  const from = [stored?.at ?? 0, stored?.from ?? 0].find((total) => total < firstReport) ?? 0;
  return { from, at: from };
}

/** Takes in what an agent says during one turn. */
export class TurnListener implements Listener {
  readonly messageIds = new Set<string>();
  denials = 0;
  private readonly over = new AbortController();

  constructor(
    private readonly agent: Agent,
    private readonly recorder: Recorder,
    private readonly watchdog: Watchdog,
    /** As the conversation's last process left it. */
    private readonly storedMeter: CostMeter | undefined,
    private readonly outlets: Outlets,
  ) {}

  onUpdate(update: acp.SessionUpdate): void {
    this.watchdog.heard();
    switch (update.sessionUpdate) {
      case 'agent_message_chunk':
      case 'agent_thought_chunk':
        return this.onText(update);
      case 'tool_call':
        return void this.onTool(update);
      case 'tool_call_update':
        // News of a call that this turn never made belongs to an earlier one.
        if (this.recorder.knowsTool(update.toolCallId)) this.onTool(update);
        return;
      case 'usage_update':
        return this.onCost(update.cost);
      default:
        return;
    }
  }

  onNotification(method: string, params: unknown): void {
    const news = this.agent.profile.readNews?.(method, params);
    Object.assign(this.agent.news, news);
    this.onTokens(news?.tokens);
    if (news?.limit) this.outlets.reportWarning(warningOf(news.limit));
  }

  async onPermissionRequest({ toolCall, options }: acp.RequestPermissionRequest, signal: AbortSignal) {
    const asking = AbortSignal.any([signal, this.over.signal]);
    const answer = await this.watchdog.excuse(
      this.outlets.askPermission(this.onTool(toolCall), options, asking),
    );
    const chosen = options.find(
      ({ optionId }) => answer.outcome === 'selected' && answer.optionId === optionId,
    );
    if (chosen?.kind.startsWith('reject')) this.denials++;
    return answer;
  }

  onTokens(tokens: number | undefined): void {
    if (tokens) this.outlets.reportUsage({ tokens, costUsd: 0 });
  }

  hasRoom(): Promise<void> {
    return this.watchdog.excuse(this.recorder.hasRoom());
  }

  /** Open permission requests are answered as cancelled. */
  end(): void {
    this.over.abort();
    this.watchdog.stop();
  }

  private onTool(piece: acp.ToolCallUpdate): acp.ToolCallUpdate {
    const call = this.recorder.tool(piece);
    this.watchdog.followTool(call);
    return call;
  }

  private onText({ sessionUpdate, content, messageId }: acp.ContentChunk & { sessionUpdate: string }): void {
    if (content.type !== 'text' || (messageId && this.agent.lastMessageIds.has(messageId))) return;
    if (messageId) this.messageIds.add(messageId);
    this.recorder.text(
      sessionUpdate === 'agent_thought_chunk' ? 'thought' : 'agent',
      content.text,
      messageId ?? undefined,
    );
  }

  private onCost(cost: acp.Cost | null | undefined): void {
    if (cost?.currency !== 'USD' || cost.amount <= (this.agent.costMeter?.at ?? 0)) return;
    const before = this.agent.costMeter ?? meterAfterLoad(cost.amount, this.storedMeter);
    this.agent.costMeter = { from: before.from, at: cost.amount };
    this.outlets.reportUsage({
      tokens: 0,
      costUsd: cost.amount - before.at,
      costMeter: this.agent.costMeter,
    });
  }
}
