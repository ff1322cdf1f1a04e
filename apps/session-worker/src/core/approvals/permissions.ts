import { randomUUID } from 'node:crypto';
import type * as acp from '@agentclientprotocol/sdk';
import { Injectable } from '@nestjs/common';
import type { AgentProfile } from '#agents';
import { askPermission, withdrawApproval } from '#domain';
import type { ApprovalDecision } from '#events';
import { Installation } from '#platform';
import { Host } from '../hosts/host.js';
import { pathsOf, storedForm } from '../transcript/tool-calls.js';
import { untilAborted } from '../../engine/until-aborted.js';
import { isOwnTool } from './own-tools.js';
import { reachOf } from './reach.js';

/** Reprise keeps `always` itself, where it can be revoked, so the agent is told "once" if it lets us. */
function outcomeFor(options: acp.PermissionOption[], isAllowed: boolean): acp.RequestPermissionOutcome {
  const kinds = isAllowed ? ['allow_once', 'allow_always'] : ['reject_once', 'reject_always'];
  const [option] = kinds.flatMap((kind) => options.filter((each) => each.kind === kind));
  return option ? { outcome: 'selected', optionId: option.optionId } : { outcome: 'cancelled' };
}

interface Asked {
  turnId: string;
  dir: string;
  profile: AgentProfile;
  call: acp.ToolCallUpdate;
  options: acp.PermissionOption[];
  onOwnersDenial: () => void;
}

/** Answers agents' permission requests: by the session's mode, or with the owner's stored answer. */
@Injectable()
export class Permissions {
  private readonly awaited = new Map<string, (decision: ApprovalDecision) => void>();

  constructor(
    private readonly installation: Installation,
    private readonly host: Host,
  ) {}

  awaitedIds(): string[] {
    return [...this.awaited.keys()];
  }

  deliver(approvalId: string, decision: ApprovalDecision): void {
    this.awaited.get(approvalId)?.(decision);
  }

  async answer(
    { turnId, dir, profile, call, options, onOwnersDenial }: Asked,
    signal: AbortSignal,
  ): Promise<acp.RequestPermissionOutcome> {
    if (isOwnTool(call, profile)) return outcomeFor(options, true);
    const approvalId = randomUUID();
    const ask = {
      turnId,
      approvalId,
      action: storedForm(call),
      reach: await reachOf({ dir, home: this.installation.settings.home }, pathsOf(call)),
    };
    const decided = new Promise<ApprovalDecision>((resolve) => this.awaited.set(approvalId, resolve));
    try {
      const verdict = await this.host.observe((state) => askPermission(state, ask));
      const decision =
        verdict === 'ask' ? await untilAborted(decided, signal).catch(() => undefined) : verdict;
      if (verdict === 'ask' && decision === 'deny') onOwnersDenial();
      if (decision) return outcomeFor(options, decision !== 'deny');
      await this.host.observe((state) => withdrawApproval(state, turnId, approvalId));
      return { outcome: 'cancelled' };
    } finally {
      this.awaited.delete(approvalId);
    }
  }
}
