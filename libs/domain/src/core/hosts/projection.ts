import type { Choice, DiskSpace, FoundAgent } from '#events';
import { put, update, type Projector } from '../../engine/projector.js';

export interface HostRow {
  id: string;
  position: number;
  homeId: string;
  epoch: number;
  worktreesDir: string;
  agents: FoundAgent[];
  defaultAgent: string;
  space: DiskSpace;
  offers: { agent: string; models: Choice[]; efforts: Choice[]; acceptsImages?: boolean }[];
}

declare module '../../engine/tables.js' {
  interface Rows {
    hosts: HostRow;
  }
}

/** What the agent offered when it last started. Undefined until it has. */
export const optionsOf = ({ offers }: HostRow, agent: string) =>
  offers.find((offer) => offer.agent === agent);

export const hostProjector: Projector = {
  HostStarted: ({ position, data: { host, ...start } }, state) =>
    put('hosts', {
      id: host,
      position,
      agents: [],
      defaultAgent: '',
      offers: [],
      space: 'enough',
      ...state.get('hosts', host),
      ...start,
    }),

  AgentsFound: ({ data: { host, ...found } }, state) => update(state, 'hosts', host, found),

  DiskSpaceChanged: ({ data: { host, space } }, state) => update(state, 'hosts', host, { space }),

  AgentOptionsOffered: ({ data: { host, ...offer } }, state) =>
    update(state, 'hosts', host, ({ offers }) => ({
      offers: [...offers.filter(({ agent }) => agent !== offer.agent), offer],
    })),
};
