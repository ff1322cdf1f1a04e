import type * as acp from '@agentclientprotocol/sdk';
import { shorten, type AgentSettings, type Choice } from '#events';
import { describeError } from '../turns/failure.js';

/** Agents' names for a mode in which they ask the client, so that Reprise's permission modes decide. */
const ASKING_MODES = ['default', 'ask', 'read-only'];

const CATEGORIES = { model: 'model', effort: 'thought_level' } as const;

type Setting = keyof typeof CATEGORIES;

/** What an agent offers for one conversation, and what is chosen now. */
export class AgentOptions {
  private modes: acp.SessionModeState | undefined;
  private options: acp.SessionConfigOption[];

  constructor(
    private readonly agent: acp.ClientContext,
    private readonly sessionId: string,
    offered: Pick<acp.NewSessionResponse, 'modes' | 'configOptions'> | null,
  ) {
    this.modes = offered?.modes ?? undefined;
    this.options = offered?.configOptions ?? [];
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
    const options = this.select(CATEGORIES[setting])?.options ?? [];
    return options
      .flatMap((option) => ('options' in option ? option.options : [option]))
      .slice(0, 300)
      .map(({ value, name }) => ({ id: value, name: shorten(name, 100) }));
  }

  /** Agents forget their settings on a load. Returns a notice for each that this one cannot honour. */
  async apply(settings: AgentSettings): Promise<string[]> {
    const notices = await this.chooseAskingMode();
    // The model goes first, since it decides which efforts there are.
    for (const setting of ['model', 'effort'] as const) {
      const value = settings[setting];
      if (value === null) continue;
      const option = this.select(CATEGORIES[setting]);
      if (!option) notices.push(`This agent offers no choice of ${setting}, so it uses its own.`);
      else if (option.currentValue !== value) await this.choose(option.id, value);
    }
    return notices;
  }

  private async chooseAskingMode(): Promise<string[]> {
    const { modes, sessionId } = this;
    if (!modes) return [];
    const modeId = ASKING_MODES.find((name) => modes.availableModes.some(({ id }) => id === name));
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
    try {
      const answer = await this.agent.request('session/set_config_option', {
        sessionId: this.sessionId,
        configId,
        value,
      });
      this.options = answer.configOptions ?? this.options;
    } catch (error) {
      throw new Error(`It refused the ${configId} "${value}": ${describeError(error)}`, { cause: error });
    }
  }

  private select(category: string) {
    return this.options.flatMap((option) =>
      option.type === 'select' && option.category === category ? [option] : [],
    )[0];
  }
}
