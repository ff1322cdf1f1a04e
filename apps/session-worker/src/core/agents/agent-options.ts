import type * as acp from '@agentclientprotocol/sdk';
import { z } from 'zod';
import type { AgentProfile } from '#agents';
import { shorten, type AgentSettings, type Choice } from '#events';
import { describeError } from './failure.js';

/** The usual names for a mode in which they ask the client, so that Reprise's permission modes decide. */
const ASKING_MODES = ['default', 'ask', 'read-only'];

const CATEGORIES = { model: 'model', effort: 'thought_level' } as const;

type Setting = keyof typeof CATEGORIES;

/** How ACP offered models before it had config options. */
const olderOffer = z.object({
  models: z.object({
    currentModelId: z.string(),
    availableModels: z.array(z.object({ modelId: z.string(), name: z.string() })),
  }),
});

const refusal =
  (setting: string, value: string) =>
  (error: unknown): never => {
    throw new Error(`It refused the ${setting} "${value}": ${describeError(error)}`, { cause: error });
  };

/** What an agent offers for one conversation, and what is chosen now. */
export class AgentOptions {
  private modes: acp.SessionModeState | undefined;
  private options: acp.SessionConfigOption[];
  private readonly olderModels: z.infer<typeof olderOffer>['models'] | undefined;

  constructor(
    private readonly agent: acp.ClientContext,
    private readonly profile: AgentProfile,
    private readonly sessionId: string,
    offered: Pick<acp.NewSessionResponse, 'modes' | 'configOptions'> | null,
  ) {
    this.modes = offered?.modes ?? undefined;
    this.options = offered?.configOptions ?? [];
    this.olderModels = this.select(CATEGORIES.model) ? undefined : olderOffer.safeParse(offered).data?.models;
  }

  follow(update: acp.SessionUpdate): void {
    if (update.sessionUpdate === 'config_option_update') this.options = update.configOptions;
    if (update.sessionUpdate === 'current_mode_update' && this.modes)
      this.modes.currentModeId = update.currentModeId;
  }

  offered(): { models: Choice[]; efforts: Choice[] } {
    return { models: this.choices('model'), efforts: this.choices('effort') };
  }

  private choices(setting: Setting): Choice[] {
    const older = setting === 'model' ? this.olderModels?.availableModels : undefined;
    const options: (acp.SessionConfigSelectOption | acp.SessionConfigSelectGroup)[] =
      older?.map(({ modelId, name }) => ({ value: modelId, name })) ??
      this.select(CATEGORIES[setting])?.options ??
      [];
    return options
      .flatMap((option) => ('options' in option ? option.options : [option]))
      .slice(0, 300)
      .map(({ value, name }) => ({ id: value, name: shorten(name, 100) }));
  }

  /** Agents forget their settings on a load. Returns a notice for each that this one cannot honour. */
  async apply(settings: AgentSettings): Promise<string[]> {
    const notices = await this.chooseAskingMode(settings);
    // The model goes first, since it decides which efforts there are.
    for (const setting of ['model', 'effort'] as const) {
      const value = settings[setting];
      if (value === null) continue;
      const option = this.select(CATEGORIES[setting]);
      if (setting === 'model' && this.olderModels) await this.chooseOlderModel(this.olderModels, value);
      else if (!option) notices.push(`This agent offers no choice of ${setting}, so it uses its own.`);
      else if (option.currentValue !== value) await this.choose(option.id, value);
    }
    return notices;
  }

  private async chooseAskingMode({ permissionMode }: AgentSettings): Promise<string[]> {
    const { modes, sessionId } = this;
    if (!modes) return [];
    const names = this.profile.askingMode ? [this.profile.askingMode(permissionMode)] : ASKING_MODES;
    const modeId = names.find((name) => modes.availableModes.some(({ id }) => id === name));
    if (modeId === undefined) {
      return [
        `This agent stays in its own mode, "${shorten(modes.currentModeId, 100)}". The permission mode applies only where it asks.`,
      ];
    }
    if (modes.currentModeId !== modeId) await this.agent.request('session/set_mode', { sessionId, modeId });
    modes.currentModeId = modeId;
    return [];
  }

  private async choose(configId: string, value: string): Promise<void> {
    const answer = await this.agent
      .request('session/set_config_option', { sessionId: this.sessionId, configId, value })
      .catch(refusal(configId, value));
    this.options = answer.configOptions ?? this.options;
  }

  private async chooseOlderModel(models: { currentModelId: string }, modelId: string): Promise<void> {
    if (models.currentModelId === modelId) return;
    await this.agent
      .request('session/set_model', { sessionId: this.sessionId, modelId })
      .catch(refusal('model', modelId));
    models.currentModelId = modelId;
  }

  private select(category: string) {
    return this.options.flatMap((option) =>
      option.type === 'select' && option.category === category ? [option] : [],
    )[0];
  }
}
