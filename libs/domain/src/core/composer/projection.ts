import type { SlashCommand } from '#events';
import { put, type Projector } from '../../engine/projector.js';
import type { State } from '../../engine/state.js';

interface CommandsRow {
  id: string;
  position: number;
  workspaceId: string;
  commands: SlashCommand[];
}

declare module '../../engine/tables.js' {
  interface Rows {
    commands: CommandsRow;
  }
}

interface Offerer {
  workspaceId: string;
  agent: string;
}

const idOf = ({ workspaceId, agent }: Offerer) => `${workspaceId}/${agent}`;

export const commandsOf = (state: State, offerer: Offerer): SlashCommand[] =>
  state.get('commands', idOf(offerer))?.commands ?? [];

export const commandsProjector: Projector = {
  CommandsOffered: ({ position, data }) =>
    put('commands', { id: idOf(data), position, workspaceId: data.workspaceId, commands: data.commands }),
};
