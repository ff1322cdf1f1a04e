import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { build } from 'vite';
import type { TestProject } from 'vitest/node';

declare module 'vitest' {
  interface ProvidedContext {
    /** The arguments with which Node starts the demo agent from its snapshot. */
    demoAgentSnapshot?: string[];
  }
}

/** Optimising the HTTP parser of `fetch` would cost an agent as much as its whole start. */
const NO_WASM_OPTIMISER = ['--liftoff-only'];

/** Node makes a snapshot only of a single CommonJS file. */
async function bundle(folder: string): Promise<string> {
  await build({
    configFile: false,
    logLevel: 'error',
    ssr: { noExternal: true },
    build: {
      ssr: fileURLToPath(new URL('entry.ts', import.meta.url)),
      outDir: folder,
      rolldownOptions: {
        treeshake: false,
        output: { format: 'cjs', strict: true, codeSplitting: false, entryFileNames: 'agent.cjs' },
      },
    },
  });
  return join(folder, 'agent.cjs');
}

/** The tests start hundreds of demo agents. This builds one from source, as a start-up snapshot of Node. */
export default async function setup(project: TestProject) {
  const folder = mkdtempSync(join(tmpdir(), 'reprise-test-agent-'));
  const snapshot = [...NO_WASM_OPTIMISER, '--snapshot-blob', join(folder, 'agent.blob')];
  await execa(process.execPath, [...snapshot, '--build-snapshot', await bundle(folder)]);
  project.provide('demoAgentSnapshot', snapshot);
  return () => rmSync(folder, { recursive: true });
}
