import { Injectable, Logger, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { EventHints } from '#bus';
import { Database, deliverNextAlert, openCursor, Snapshot } from '#db';
import { alertOf, attempt, type Recorded } from '#domain';
import { Installation, messageOf, Routine, secretHash, type Webhook } from '#platform';
import { webhookRequest } from './webhook-request.js';

/** Well under the time for which a transaction may be idle, since the cursor is held meanwhile. */
const ANSWER_WITHIN_MS = 5000;
const MAX_WAIT_SECONDS = 900;
/** The fault is in this one message, which would hold up all later ones for ever. */
const NEVER_ACCEPTED = [400, 413, 422];

/** A webhook's URL is its secret, so only a hash of it is stored, and only its host is logged. */
const cursorOf = ({ url }: Webhook) => `webhook/${secretHash(url)}`;

/** Tells each configured webhook what needs the owner: in order, and at least once. */
@Injectable()
export class Webhooks implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly routines: Routine[];

  constructor(
    private readonly installation: Installation,
    private readonly database: Database,
    private readonly hints: EventHints,
  ) {
    this.routines = installation.config.webhooks.map((webhook) => {
      const routine: Routine = new Routine(Webhooks.name, 3000, async () => {
        if (
          await deliverNextAlert(database, cursorOf(webhook), (event, failures) =>
            this.deliver(webhook, event, failures),
          )
        )
          routine.wake();
      });
      return routine;
    });
  }

  async onApplicationBootstrap(): Promise<void> {
    for (const webhook of this.installation.config.webhooks)
      await openCursor(this.database, cursorOf(webhook));
    for (const routine of this.routines) {
      routine.start();
      this.hints.listen(() => routine.wake());
    }
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all(this.routines.map((routine) => routine.stop()));
  }

  private async deliver(webhook: Webhook, event: Recorded, failures: number): Promise<number | undefined> {
    const { config, settings } = this.installation;
    const warn = (fault: string) =>
      new Logger(Webhooks.name).warn(`The webhook at ${new URL(webhook.url).host} ${fault}.`, {
        correlationid: event.correlationid,
      });
    const wording = await Snapshot.view(this.database, (state) =>
      attempt(() => alertOf(state, event, config.autoResume)),
    );
    // Trying it again would hold up every later alert.
    if (!wording.ok) warn(`was not told of event ${event.position}: ${wording.error.message}`);
    const alert = wording.ok ? wording.result : undefined;
    if (!alert || !webhook.events.includes(alert.kind)) return undefined;

    const waitSeconds = Math.min(2 ** failures, MAX_WAIT_SECONDS);
    try {
      const request = webhookRequest(webhook, alert, event, settings.url);
      const { ok, status, headers, body } = await fetch(webhook.url, {
        ...request,
        signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
      });
      await body?.cancel();
      if (ok) return undefined;
      warn(`answered ${status}`);
      if (NEVER_ACCEPTED.includes(status)) return undefined;
      return Math.min(Math.max(waitSeconds, Number(headers.get('retry-after')) || 0), MAX_WAIT_SECONDS);
    } catch (error) {
      warn(`did not answer (${messageOf(error)})`);
      return waitSeconds;
    }
  }
}
