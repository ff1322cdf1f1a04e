import {
  RequestError,
  type SessionConfigOption,
  type SessionModeState,
} from '@agentclientprotocol/sdk/unstable';
import { z } from 'zod';

export const modeId = z.enum(['default', 'auto']);

const CHOICES = {
  mode: { default: 'Ask first', auto: 'Never ask' } satisfies Record<z.infer<typeof modeId>, string>,
  model: { 'demo-small': 'Demo Small', 'demo-large': 'Demo Large' },
  effort: { low: 'Low', medium: 'Medium', high: 'High' },
};
type OptionId = keyof typeof CHOICES;

const isOptionId = (id: string): id is OptionId => Object.hasOwn(CHOICES, id);

/** The mode, model and effort of one open conversation. They are never stored. */
export class Options {
  readonly chosen: Record<OptionId, string>;

  constructor(mode: string) {
    this.chosen = { mode, model: 'demo-small', effort: 'medium' };
  }

  choose(id: string, value: string | boolean): void {
    if (!isOptionId(id) || typeof value !== 'string' || !Object.hasOwn(CHOICES[id], value)) {
      throw RequestError.invalidParams(undefined, `the demo agent has no ${id} "${value}"`);
    }
    this.chosen[id] = value;
  }

  modes(): SessionModeState {
    const availableModes = Object.entries(CHOICES.mode).map(([id, name]) => ({ id, name }));
    return { currentModeId: this.chosen.mode, availableModes };
  }

  configOptions(): SessionConfigOption[] {
    return [this.select('model', 'Model', 'model'), this.select('effort', 'Effort', 'thought_level')];
  }

  private select(id: OptionId, name: string, category: string): SessionConfigOption {
    const options = Object.entries(CHOICES[id]).map(([value, label]) => ({ value, name: label }));
    return { type: 'select', id, name, category, currentValue: this.chosen[id], options };
  }
}
