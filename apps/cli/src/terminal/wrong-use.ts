import { ExplainedError } from '#platform';

/** The command's input is at fault, so it exits with 2. */
export class WrongUse extends ExplainedError {}
