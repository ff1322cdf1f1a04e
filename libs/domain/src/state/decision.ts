import { sentenceOf, type Outcome, type RefusalCode, type RequestData, type RequestType } from '#events';
import type { Handlers } from './projector.js';
import type { State } from './state.js';

/** What a pure function may know beyond the state. */
export interface Context {
  now: string;
  actor: string;
  newId: () => string;
}

export interface Acceptance<Result = unknown> {
  ok: true;
  outcomes: Outcome[];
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

export function accept(outcomes: Outcome[]): Acceptance<object>;
export function accept<Result>(outcomes: Outcome[], answer: (state: State) => Result): Acceptance<Result>;
export function accept(outcomes: Outcome[], answer: (state: State) => unknown = () => ({})): Acceptance {
  return { ok: true, outcomes, answer };
}

export const refuse = (code: RefusalCode, detail = sentenceOf(code)): Refusal => ({
  ok: false,
  code,
  detail,
});

export const mapAnswer = <From, To>(decision: Decision<From>, map: (answer: From) => To): Decision<To> =>
  decision.ok ? accept(decision.outcomes, (state) => map(decision.answer(state))) : decision;

export type Decider<Type extends RequestType> = (
  state: State,
  request: RequestData<Type>,
  context: Context,
) => Decision;

export type Deciders = { [Type in RequestType]?: Decider<Type> };

/** What follows from an outcome, and commits with it. */
export type Reaction = Handlers<Outcome, [context: Context]>;
