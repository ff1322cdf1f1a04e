import { Module } from '@nestjs/common';
import { SignInController } from './access/sign-in.controller.js';
import { TokensController } from './access/tokens.controller.js';
import { Tokens } from './access/tokens.js';
import { ActivityController } from './activity/activity.controller.js';
import { AlertsController } from './alerts/alerts.controller.js';
import { ApprovalsController } from './approvals/approvals.controller.js';
import { ChangesController } from './changes/changes.controller.js';
import { CheckpointsController } from './checkpoints/checkpoints.controller.js';
import { ChecksController } from './checks/checks.controller.js';
import { CommentsController } from './comments/comments.controller.js';
import { ComposerController } from './composer/composer.controller.js';
import { GitController } from './git/git.controller.js';
import { HealthController } from './health/health.controller.js';
import { HistoryController } from './history/history.controller.js';
import { HostsController } from './hosts/hosts.controller.js';
import { Reads } from './http/reads.js';
import { Requests } from './http/requests.js';
import { InstructionsController } from './instructions/instructions.controller.js';
import { LineageController } from './lineage/lineage.controller.js';
import { LogController } from './log/log.controller.js';
import { LoopsController } from './loops/loops.controller.js';
import { McpController } from './mcp/mcp.controller.js';
import { MetricsController } from './metrics/metrics.controller.js';
import { Metrics } from './metrics/metrics.js';
import { OverviewController } from './overview/overview.controller.js';
import { PaletteController } from './palette/palette.controller.js';
import { ParkingController } from './parking/parking.controller.js';
import { PlansController } from './plans/plans.controller.js';
import { PullRequestsController } from './pull-requests/pull-requests.controller.js';
import { QuestionsController } from './questions/questions.controller.js';
import { QuotasController } from './quotas/quotas.controller.js';
import { Reference, ReferenceController } from './reference/reference.controller.js';
import { RemovalController } from './removal/removal.controller.js';
import { ResumeController } from './resume/resume.controller.js';
import { ReviewsController } from './reviews/reviews.controller.js';
import { SchedulesController } from './schedules/schedules.controller.js';
import { SearchController } from './search/search.controller.js';
import { SessionsController } from './sessions/sessions.controller.js';
import { SettingsController } from './settings/settings.controller.js';
import { SideChatsController } from './side-chats/side-chats.controller.js';
import { LiveGateway } from './socket/live.gateway.js';
import { TasksController } from './tasks/tasks.controller.js';
import { TranscriptController } from './transcript/transcript.controller.js';
import { TurnsController } from './turns/turns.controller.js';
import { FoldersController } from './workspaces/folders.controller.js';
import { WorkspacesController } from './workspaces/workspaces.controller.js';

@Module({
  controllers: [
    HealthController,
    SignInController,
    OverviewController,
    ActivityController,
    AlertsController,
    HostsController,
    WorkspacesController,
    FoldersController,
    SessionsController,
    TurnsController,
    TranscriptController,
    SideChatsController,
    ApprovalsController,
    ResumeController,
    PlansController,
    ReviewsController,
    TasksController,
    ChecksController,
    LoopsController,
    InstructionsController,
    QuestionsController,
    SchedulesController,
    QuotasController,
    ChangesController,
    CommentsController,
    GitController,
    PullRequestsController,
    CheckpointsController,
    RemovalController,
    SearchController,
    PaletteController,
    ComposerController,
    McpController,
    LogController,
    HistoryController,
    LineageController,
    ParkingController,
    TokensController,
    SettingsController,
    MetricsController,
    ReferenceController,
  ],
  providers: [Tokens, Requests, Reads, LiveGateway, Metrics, Reference],
})
export class GatewayModule {}
