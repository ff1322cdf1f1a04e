import type { QuotaWarning } from '#events';
import { put, type Projector } from '../../engine/projector.js';
import type { State } from '../../engine/state.js';

/** One agent on one host. */
export interface Gate {
  host: string;
  agent: string;
}

export interface QuotaRow {
  id: string;
  position: number;
  /** Null while the gate is open. Once this time has passed, it lets one turn through. */
  until: string | null;
  isGuess: boolean;
  /** Closings in a row for which no reset was named. */
  guesses: number;
  probeTurnId: string | null;
  warning: QuotaWarning | null;
}

declare module '../../engine/tables.js' {
  interface Rows {
    quotas: QuotaRow;
  }
}

const OPEN = { until: null, isGuess: false, guesses: 0, probeTurnId: null, warning: null };

const gateId = ({ host, agent }: Gate): string => `${host}/${agent}`;

export const quotaOf = (state: State, gate: Gate): Omit<QuotaRow, 'id' | 'position'> =>
  state.get('quotas', gateId(gate)) ?? OPEN;

const change = (
  state: State,
  { position, data }: { position: number; data: Gate },
  patch: Partial<QuotaRow>,
) => put('quotas', { id: gateId(data), position, ...quotaOf(state, data), ...patch });

export const quotaProjector: Projector = {
  QuotaGateClosed(event, state) {
    const { until, isGuess } = event.data;
    const guesses = isGuess ? quotaOf(state, event.data).guesses + 1 : 0;
    return change(state, event, { ...OPEN, until, isGuess, guesses });
  },
  QuotaWaitEnded: (event, state) => change(state, event, { until: event.time }),
  QuotaProbeStarted: (event, state) => change(state, event, { probeTurnId: event.data.turnId }),
  QuotaGateOpened: (event, state) => change(state, event, OPEN),
  QuotaWarningGiven(event, state) {
    const { utilization, resetAt } = event.data;
    return change(state, event, { warning: { utilization, resetAt } });
  },
  QuotaWarningLifted: (event, state) => change(state, event, { warning: null }),
};
