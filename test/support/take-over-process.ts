import { vi } from 'vitest';

let isTaken = false;

/** Assigning to `process.env` itself would leave the real variables, which `homedir()` reads, as they are. */
function replaceEnvironment(env: NodeJS.ProcessEnv): void {
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
}

/**
 * Gives this process the environment that Reprise would be started with, since agents and git inherit it, and
 * diverts what the services print. Returns the way to undo both.
 */
export function takeOverProcess(env: NodeJS.ProcessEnv, onOutput: (text: string) => void): () => void {
  if (isTaken) throw new Error('This process already runs a Reprise. For a second one, use `startReprise`.');
  isTaken = true;
  const original = { ...process.env };
  replaceEnvironment(env);
  // A test's own `console` goes to Vitest, not through these.
  const diverted = [process.stdout, process.stderr].map((stream) =>
    vi.spyOn(stream, 'write').mockImplementation((chunk) => {
      onOutput(String(chunk));
      return true;
    }),
  );
  return () => {
    for (const write of diverted) write.mockRestore();
    replaceEnvironment(original);
    isTaken = false;
  };
}
