import type { OutcomeData, SlashCommand } from '#events';
import { accept, type Decision } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { commandsOf } from './projection.js';

const fingerprint = (commands: SlashCommand[]) => JSON.stringify(commands, ['name', 'description', 'hint']);

export const noteCommands = (state: State, data: OutcomeData<'CommandsOffered'>): Decision =>
  accept(
    fingerprint(commandsOf(state, data)) === fingerprint(data.commands)
      ? []
      : [{ type: 'CommandsOffered', data }],
  );
