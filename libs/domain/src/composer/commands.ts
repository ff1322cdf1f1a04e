import type { OutcomeData, SlashCommand } from '#events';
import { accept, type Decision } from '../state/decision.js';
import { put, type Projector } from '../state/projector.js';
import type { State } from '../state/state.js';

export interface CommandsRow {
  id: string;
  position: number;
  workspaceId: string;
  commands: SlashCommand[];
}

interface Offerer {
  workspaceId: string;
  agent: string;
}

const idOf = ({ workspaceId, agent }: Offerer) => `${workspaceId}/${agent}`;
const fingerprint = (commands: SlashCommand[]) => JSON.stringify(commands, ['name', 'description', 'hint']);

export const commandsOf = (state: State, offerer: Offerer): SlashCommand[] =>
  state.get('commands', idOf(offerer))?.commands ?? [];

export const noteCommands = (state: State, data: OutcomeData<'CommandsOffered'>): Decision =>
  accept(
    fingerprint(commandsOf(state, data)) === fingerprint(data.commands)
      ? []
      : [{ type: 'CommandsOffered', data }],
  );

export const commandsProjector: Projector = {
  CommandsOffered: ({ position, data }) =>
    put('commands', { id: idOf(data), position, workspaceId: data.workspaceId, commands: data.commands }),
};
