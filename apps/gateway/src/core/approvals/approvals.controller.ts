import { Controller, HttpCode, Param } from '@nestjs/common';
import { toolKind, type ApprovalAnswer, type ToolKind } from '#events';
import { FeatureController } from '../handlers/feature-controller.js';
import { From, Id, type Sender } from '../../engine/parameters.js';
import { Route } from '../../engine/route.js';

@Controller()
export class ApprovalsController extends FeatureController {
  @Route('POST /sessions/:id/approvals/:approvalId', 'owner', 'Answers an approval')
  @HttpCode(200)
  answer(
    answer: ApprovalAnswer,
    @From() sender: Sender,
    @Id() sessionId: string,
    @Id('approvalId') approvalId: string,
  ) {
    return this.requests.send(sender, 'ApprovalAnswerRequested', { sessionId, approvalId, ...answer });
  }

  @Route('DELETE /workspaces/:id/grants/:kind', 'owner', 'Revokes an “always”')
  revoke(
    @From() sender: Sender,
    @Id() workspaceId: string,
    @Param('kind', { schema: toolKind }) kind: ToolKind,
  ) {
    return this.requests.send(sender, 'GrantRevocationRequested', { workspaceId, kind });
  }
}
