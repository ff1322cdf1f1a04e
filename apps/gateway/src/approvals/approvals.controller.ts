import { Body, Controller, Delete, HttpCode, Param, Post } from '@nestjs/common';
import { approvalAnswer, toolKind, workspaceView, type ApprovalAnswer, type ToolKind } from '#events';
import { Endpoint } from '../http/endpoint.js';
import { FeatureController } from '../http/feature-controller.js';
import { From, Id, type Sender } from '../http/parameters.js';

@Controller()
export class ApprovalsController extends FeatureController {
  @Endpoint('owner', 'Answers an approval')
  @Post('sessions/:id/approvals/:approvalId')
  @HttpCode(200)
  answer(
    @From() sender: Sender,
    @Id() sessionId: string,
    @Id('approvalId') approvalId: string,
    @Body({ schema: approvalAnswer }) answer: ApprovalAnswer,
  ) {
    return this.requests.send(sender, 'ApprovalAnswerRequested', { sessionId, approvalId, ...answer });
  }

  @Endpoint('owner', 'Revokes an “always”', workspaceView)
  @Delete('workspaces/:id/grants/:kind')
  revoke(
    @From() sender: Sender,
    @Id() workspaceId: string,
    @Param('kind', { schema: toolKind }) kind: ToolKind,
  ) {
    return this.requests.send(sender, 'GrantRevocationRequested', { workspaceId, kind });
  }
}
