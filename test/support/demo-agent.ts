import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { inject } from 'vitest';
import type { Verification } from '#events';
import { loopScriptFile } from '../../apps/demo-agent/src/loops/loop-script.js';
import type { JournalEntry } from '../../apps/demo-agent/src/process/journal.js';
import type { Startup } from '../../apps/demo-agent/src/process/startup.js';
import type { ScriptStep } from '../../apps/demo-agent/src/script/steps.js';
import type { TurnKind } from '../../apps/demo-agent/src/prompts/turn-kind.js';

const ENTRY = fileURLToPath(new URL('../../dist/apps/demo-agent/src/main.js', import.meta.url));

/** A string is a step that says it. */
export type Steps = (ScriptStep | string)[];

const spelledOut = (steps: Steps) =>
  steps.map((step) => (typeof step === 'string' ? { do: 'say', text: step } : step));

/** A message that makes the demo agent play these steps. */
export const script = (...steps: Steps): string => `@script ${JSON.stringify(spelledOut(steps))}`;

/** For each kind of turn, the steps of each attempt. The last attempt is repeated. */
export type LoopScript = Partial<Record<TurnKind, Steps[]>>;

export function scriptLoop(folder: string, cwd: string, turns: LoopScript): void {
  const entries = Object.entries(turns).map(([purpose, attempts]) => [purpose, attempts.map(spelledOut)]);
  writeFileSync(loopScriptFile(folder, cwd), JSON.stringify(Object.fromEntries(entries)));
}

export const mcp = (tool: string, input: Record<string, unknown> = {}): ScriptStep => ({
  do: 'mcp',
  tool,
  input,
});

/** A message that proposes a plan whose stages, titled "Part 1" and so on, play these steps. */
export const proposal = (...stages: Steps[]): string =>
  script(
    mcp('propose_plan', {
      goal: 'Build it',
      stages: stages.map((steps, index) => ({ title: `Part ${index + 1}`, steps: [script(...steps)] })),
    }),
  );

export const PASSED: Verification = {
  method: 'unit tests',
  summary: 'All pass.',
  checks: [{ name: 'unit', status: 'passed' }],
};

/** Claims the turn's task, or the one with this title, with every check reported as passed. */
export const claim = (title?: string): ScriptStep =>
  mcp('mark_task_done', { task_id: title ? `$task:${title}` : '$task', verification: PASSED });

/** An entry for `agents` in config.json: the demo agent, with this start-up behaviour. */
export const demoAgent = (startup: Partial<Startup> = {}) => ({
  command: process.execPath,
  args: inject('demoAgentSnapshot') ?? [ENTRY],
  env: { DEMO_AGENT_STARTUP: JSON.stringify(startup) },
});

/** What demo agents saw, in order: all of them, or those that worked in one folder. */
export class Journal {
  constructor(
    readonly file: string,
    private readonly cwd?: string,
  ) {}

  in(cwd: string): Journal {
    return new Journal(this.file, cwd);
  }

  all(): JournalEntry[] {
    // What follows the last newline is still being written.
    const lines = existsSync(this.file) ? readFileSync(this.file, 'utf8').split('\n').slice(0, -1) : [];
    return lines.map((line) => JSON.parse(line)).filter(({ cwd }) => !this.cwd || cwd === this.cwd);
  }

  of<Event extends JournalEntry['event']>(event: Event) {
    return this.all().filter((entry): entry is JournalEntry & { event: Event } => entry.event === event);
  }

  /** The agents' own pids, and their children's. */
  pids(): number[] {
    return [
      ...this.of('start').map(({ pid }) => pid),
      ...this.of('child').flatMap(({ childPid }) => childPid ?? []),
    ];
  }
}
