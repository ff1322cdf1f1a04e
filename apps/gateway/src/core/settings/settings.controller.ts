import { Controller } from '@nestjs/common';
import type { SettingsView } from '#events';
import { Installation, VERSION } from '#platform';
import { Route } from '../../engine/route.js';

const listed = (items: (string | number)[]) => items.join(', ') || null;

@Controller()
export class SettingsController {
  constructor(private readonly installation: Installation) {}

  /** Each is named here, so that a new setting stays unseen until someone has judged that it is no secret. */
  @Route('GET /settings', 'owner', 'Gives the settings in effect, without their secrets')
  get(): SettingsView {
    const { settings, config } = this.installation;
    return {
      version: VERSION,
      environment: {
        REPRISE_HOME: settings.home,
        REPRISE_URL: settings.url,
        REPRISE_BIND: settings.bind,
        REPRISE_PORT: settings.port,
        REPRISE_HOST: settings.host,
      },
      config: {
        agents: listed(Object.keys(config.agents)),
        defaultAgent: config.defaultAgent ?? null,
        maxRunningTurns: config.maxRunningTurns,
        maxRunningChecks: config.maxRunningChecks,
        coldStartConcurrency: config.coldStartConcurrency,
        autoResume: config.autoResume,
        keepAwake: config.keepAwake,
        agentIdleSeconds: config.agentIdleSeconds,
        startTimeoutSeconds: config.startTimeoutSeconds,
        stopGraceSeconds: config.stopGraceSeconds,
        silenceSeconds: config.silenceSeconds,
        retryDelaysSeconds: listed(config.retryDelaysSeconds),
        quotaMarginSeconds: config.quotaMarginSeconds,
        forgePollSeconds: config.forgePollSeconds,
        forgeTimeoutSeconds: config.forgeTimeoutSeconds,
        reviewBots: listed(config.reviewBots),
        // Any part of a webhook's URL may be its secret.
        webhooks: config.webhooks.length,
        allowedHosts: listed(config.allowedHosts),
        embedOrigins: listed(config.embedOrigins),
        publisherRequests: listed(config.publisherRequests),
      },
    };
  }
}
