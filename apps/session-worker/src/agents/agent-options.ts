import type * as acp from '@agentclientprotocol/sdk';
import { shorten, type AgentSettings, type Choice } from '#events';
import { describeError } from '../turns/failure.js';

/** The mode in which agents ask the client, so that Reprise's permission modes decide. */
const ASKING_MODE = 'default';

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

  choices(setting: Setting): Choice[] {
    const options = this.select(CATEGORIES[setting])?.options ?? [];
    return options
      .flatMap((option) => ('options' in option ? option.options : [option]))
      .slice(0, 300)
      .map(({ value, name }) => ({ id: value, name: shorten(name, 100) }));
  }

  /** Agents forget their settings on a load. Returns those for which this one has no option. */
  async apply(settings: AgentSettings): Promise<Setting[]> {
    await this.chooseAskingMode();
    const unsupported: Setting[] = [];
    // The model goes first, since it decides which efforts there are.
    for (const setting of ['model', 'effort'] as const) {
      const value = settings[setting];
      if (value === null) continue;
      const option = this.select(CATEGORIES[setting]);
      if (!option) unsupported.push(setting);
      else if (option.currentValue !== value) await this.choose(option.id, value);
    }
    return unsupported;
  }

  private async chooseAskingMode(): Promise<void> {
    const { modes, sessionId } = this;
    if (!modes?.availableModes.some(({ id }) => id === ASKING_MODE) || modes.currentModeId === ASKING_MODE)
      return;
    await this.agent.request('session/set_mode', { sessionId, modeId: ASKING_MODE });
    modes.currentModeId = ASKING_MODE;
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
