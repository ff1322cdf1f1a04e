import {
  sentenceOf,
  type Outcome,
  type RefusalCode,
  type RequestData,
  type RequestResult,
  type RequestType,
} from '#events';
import type { Handlers } from './projector.js';
import type { State } from './state.js';

/** What a pure function may know beyond the state. */
export interface Context {
  now: string;
  actor: string;
  newId: () => string;
}

/** A part of a decision that stands alone. It sees the steps before it, and if it throws, only it is undone. */
export interface Step {
  decide(state: State): Outcome[];
  /** What is recorded in its place then. */
  onFault(state: State, error: string): Outcome[];
}

export interface Acceptance<Result = unknown> {
  ok: true;
  outcomes: Outcome[];
  /** Taken after the outcomes. */
  steps: Step[];
  /** Read once the outcomes, and all that follows from them, are applied. */
  answer: (state: State) => Result;
}

export interface Refusal {
  ok: false;
  code: RefusalCode;
  detail: string;
  /** Returned beside the code, such as the id of the run to follow. */
  facts?: object;
}

export type Decision<Result = unknown> = Acceptance<Result> | Refusal;

/** The answer of a request that has nothing to tell. */
export type Nothing = Record<string, never>;

export function accept(outcomes: Outcome[]): Acceptance<Nothing>;
export function accept<Result>(outcomes: Outcome[], answer: (state: State) => Result): Acceptance<Result>;
export function accept(outcomes: Outcome[], answer: (state: State) => unknown = () => ({})): Acceptance {
  return { ok: true, outcomes, steps: [], answer };
}

export const acceptSteps = (steps: Step[]): Acceptance<Nothing> => ({ ...accept([]), steps });

export const refuse = (code: RefusalCode, detail = sentenceOf(code)): Refusal => ({
  ok: false,
  code,
  detail,
});

export const mapAnswer = <From, To>(
  decision: Decision<From>,
  map: (answer: From, after: State) => To,
): Decision<To> =>
  decision.ok ? { ...decision, answer: (after) => map(decision.answer(after), after) } : decision;

export type Decider<Type extends RequestType> = (
  state: State,
  request: RequestData<Type>,
  context: Context,
) => Decision<RequestResult<Type>>;

export type Deciders = { [Type in RequestType]?: Decider<Type> };

/** What follows from an outcome, and commits with it. */
export type Reaction = Handlers<Outcome, [context: Context]>;
