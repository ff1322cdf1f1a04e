import { execa } from 'execa';
import { ExplainedError, withoutSettings } from '#platform';

/** What the system is to keep running. Other users may be able to read it, so it holds no secret. */
export interface Definition {
  command: string[];
  environment: Record<string, string>;
  log: string;
}

/** The system's way to keep one home's Reprise running. */
export interface Manager {
  /** Where the definition is stored. */
  file: string;
  render(definition: Definition): string;
  /** Why it cannot be used here, and what to do instead. */
  problem(): Promise<string | undefined>;
  /** Has the stored definition start by itself from now on. It answers with when it will. */
  enable(): Promise<string>;
  disable(): Promise<void>;
  start(): Promise<void>;
  stop(): Promise<void>;
}

export const RESTART_AFTER_SECONDS = 10;
export const STOP_WITHIN_SECONDS = 120;

/** A failure is a result. */
export const ask = (program: string, ...args: string[]) =>
  execa(program, args, {
    stdin: 'ignore',
    all: true,
    reject: false,
    env: withoutSettings(),
    extendEnv: false,
  });

export async function tell(program: string, ...args: string[]): Promise<void> {
  const { failed, all, shortMessage } = await ask(program, ...args);
  if (failed) throw new ExplainedError(`\`${program} ${args.join(' ')}\` failed: ${all || shortMessage}`);
}
