import { Controller } from '@nestjs/common';
import { EventPattern, Payload } from '@nestjs/microservices';
import { ask, Broker, plainPatterns, queries, RequestDecider } from '#bus';
import { Database, defaultHost, Ledger, type ReadableSubmission, type Submission } from '#db';
import { approveFile, createWorkspace, moveWorkspace } from '#domain';
import type { FolderQuery, StartingPointQuery, Receipt, Request } from '#events';
import { Host } from './core/hosts/host.js';
import { FolderInspector } from './core/workspaces/folder-inspector.js';
import { PlaceFinder } from './core/workspaces/place-finder.js';
import { Tracker } from './delivery/pull-requests/tracker.js';

@Controller()
export class RequestsController {
  constructor(
    private readonly decider: RequestDecider,
    private readonly ledger: Ledger,
    private readonly broker: Broker,
    private readonly database: Database,
    private readonly host: Host,
    private readonly folders: FolderInspector,
    private readonly places: PlaceFinder,
    private readonly tracker: Tracker,
  ) {}

  @EventPattern(plainPatterns('session'))
  decide(@Payload() submission: Submission): Promise<Receipt> {
    return this.decider.decide(submission);
  }

  /** The folder is looked at first, by its own host, since a transaction does no other I/O. */
  @EventPattern('WorkspaceRequested')
  async createWorkspace(
    @Payload() submission: ReadableSubmission<Request<'WorkspaceRequested'>>,
  ): Promise<Receipt> {
    const { data } = submission.request;
    const { host, folder } = await this.lookAt(data);
    const start = folder?.repository ? await this.startingPoint(host, data) : undefined;
    return this.ledger.decide(submission, (state, context) =>
      createWorkspace(state, { ...data, host }, folder, context, start),
    );
  }

  @EventPattern('RepositoryFileApprovalRequested')
  async approveFile(
    @Payload() submission: ReadableSubmission<Request<'RepositoryFileApprovalRequested'>>,
  ): Promise<Receipt> {
    const { data } = submission.request;
    // The path is the file's own folder, so git need not look for a root.
    const { host, folder } = await this.lookAt({ ...data, isolation: 'none' });
    return this.ledger.decide(submission, (state, context) =>
      approveFile(state, { ...data, host }, folder, context),
    );
  }

  @EventPattern('WorkspaceMoveRequested')
  async moveWorkspace(
    @Payload() submission: ReadableSubmission<Request<'WorkspaceMoveRequested'>>,
  ): Promise<Receipt> {
    const { data } = submission.request;
    const host = await this.host.read((state) => state.get('workspaces', data.workspaceId)?.host);
    const found =
      host === undefined
        ? undefined
        : await (host === this.host.name
            ? this.places.find(data)
            : ask(this.broker, queries.places(host), data));
    return this.ledger.decide(submission, (state) => moveWorkspace(state, data.workspaceId, found));
  }

  private async startingPoint(host: string, { path, baseBranch, branch, pullRequest }: StartingPointQuery) {
    if ((branch ?? pullRequest) === undefined) return undefined;
    const query = { path, baseBranch, branch, pullRequest };
    return host === this.host.name
      ? this.tracker.startingPoint(query)
      : ask(this.broker, queries.startingPoint(host), query);
  }

  private async lookAt({ host: named, path, baseBranch, isolation }: FolderQuery) {
    const host = named ?? (await this.host.despiteOutages(() => defaultHost(this.database)));
    const query = { path, baseBranch, isolation };
    // Asked over NATS, its own host would look offline during an outage, and that refusal would be stored.
    const folder = await (host === this.host.name
      ? this.folders.inspect(query)
      : ask(this.broker, queries.folder(host), query));
    return { host, folder };
  }
}
