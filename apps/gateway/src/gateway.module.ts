import { Module } from '@nestjs/common';
import { Connections } from './core/access/connections.js';
import { SignInController } from './core/access/sign-in.controller.js';
import { TokensController } from './core/access/tokens.controller.js';
import { Tokens } from './core/access/tokens.js';
import { ActivityController } from './overview/activity/activity.controller.js';
import { AlertsController } from './overview/alerts/alerts.controller.js';
import { ApprovalsController } from './core/approvals/approvals.controller.js';
import { ChangesController } from './delivery/changes/changes.controller.js';
import { CheckpointsController } from './delivery/rewind/checkpoints.controller.js';
import { ChecksController } from './proof/checks/checks.controller.js';
import { CommentsController } from './delivery/comments/comments.controller.js';
import { ComposerController } from './core/composer/composer.controller.js';
import { GitController } from './delivery/git/git.controller.js';
import { HealthController } from './core/health/health.controller.js';
import { HistoryController } from './overview/history/history.controller.js';
import { HostsController } from './core/hosts/hosts.controller.js';
import { Reads } from './core/handlers/reads.js';
import { Requests } from './engine/requests.js';
import { InstructionsController } from './automation/instructions/instructions.controller.js';
import { LineageController } from './overview/lineage/lineage.controller.js';
import { LogController } from './core/log/log.controller.js';
import { LoopsController } from './automation/loops/loops.controller.js';
import { McpController } from './overview/mcp/mcp.controller.js';
import { MetricsController } from './overview/metrics/metrics.controller.js';
import { Metrics } from './overview/metrics/metrics.js';
import { NotesController } from './automation/notes/notes.controller.js';
import { OverviewController } from './overview/inbox/overview.controller.js';
import { PaletteController } from './overview/palette/palette.controller.js';
import { ParkingController } from './core/parking/parking.controller.js';
import { PlansController } from './automation/plans/plans.controller.js';
import { ForgeController } from './delivery/pull-requests/forge.controller.js';
import { PullRequestsController } from './delivery/pull-requests/pull-requests.controller.js';
import { QuestionsController } from './automation/questions/questions.controller.js';
import { QuotasController } from './core/quotas/quotas.controller.js';
import { Reference, ReferenceController } from './overview/reference/reference.controller.js';
import { RemovalController } from './delivery/removal/removal.controller.js';
import { ResumeController } from './automation/resume/resume.controller.js';
import { ReviewsController } from './automation/reviews/reviews.controller.js';
import { SchedulesController } from './automation/schedules/schedules.controller.js';
import { SearchController } from './overview/search/search.controller.js';
import { SessionsController } from './overview/sessions/sessions.controller.js';
import { ServicesController } from './core/services/services.controller.js';
import { SettingsController } from './core/settings/settings.controller.js';
import { SideChatsController } from './core/side-chats/side-chats.controller.js';
import { LiveGateway } from './core/socket/live.gateway.js';
import { TasksController } from './proof/tasks/tasks.controller.js';
import { TranscriptController } from './core/transcript/transcript.controller.js';
import { TurnsController } from './overview/steering/turns.controller.js';
import { FoldersController } from './core/workspaces/folders.controller.js';
import { RepositoriesController } from './core/workspaces/repositories.controller.js';
import { WorkspacesController } from './core/workspaces/workspaces.controller.js';
import { LandingController } from './delivery/landing/landing.controller.js';
import { LanesController } from './delivery/lanes/lanes.controller.js';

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
    RepositoriesController,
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
    NotesController,
    ServicesController,
    QuestionsController,
    SchedulesController,
    QuotasController,
    ChangesController,
    CommentsController,
    GitController,
    LandingController,
    LanesController,
    PullRequestsController,
    ForgeController,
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
  providers: [Connections, Tokens, Requests, Reads, LiveGateway, Metrics, Reference],
})
export class GatewayModule {}
