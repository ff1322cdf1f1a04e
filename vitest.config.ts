import { availableParallelism } from 'node:os';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { FRUGAL_V8 } from './test/support/frugal-v8.js';

const postgres = 'test/support/global-setup.ts';
const quickAgent = 'test/support/demo-agent-snapshot/global-setup.ts';
const closeChromium = 'test/support/file-setup.ts';

const fromSource = { resolve: { conditions: ['reprise-source'] } };

// A project does not extend the root, since it would then ignore `--maxWorkers`.
const project = (test: TestProjectInlineConfiguration['test']) => ({
  ...fromSource,
  ssr: fromSource,
  // Where the global set-ups run.
  environments: { __vitest__: fromSource },
  test,
});

// Time-outs only end a test that is stuck. None of them measures speed.
const onRealProcesses = {
  testTimeout: 300_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 120_000, interval: 250 } },
};

// Loading the source again for each file would take minutes.
const manyLightFiles = { isolate: false, execArgv: FRUGAL_V8 };
const fewHeavyFiles = { maxWorkers: '100%' };

// Each project loads the source and starts a Postgres anew, so one holds several layers.
const withDemoAgent = {
  ...onRealProcesses,
  ...manyLightFiles,
  globalSetup: [postgres, quickAgent],
  setupFiles: closeChromium,
};

export default defineConfig({
  test: {
    // Tests often wait for other processes, so it takes more workers than cores to fill them.
    maxWorkers: Math.min(2 * availableParallelism(), 12),
    projects: [
      project({
        ...manyLightFiles,
        name: 'unit',
        include: ['{apps,libs}/**/*.test.ts'],
        testTimeout: 120_000,
      }),
      project({
        ...withDemoAgent,
        name: 'everyday',
        include: ['test/{services,journeys,releases}/**/*.test.ts'],
      }),
      project({
        ...withDemoAgent,
        name: 'rest',
        include: ['test/{services-extended,processes,browser,cli,upgrade}/**/*.test.ts'],
      }),
      project({
        ...onRealProcesses,
        ...fewHeavyFiles,
        name: 'agents',
        include: ['test/agents/**/*.test.ts'],
        globalSetup: postgres,
      }),
      project({
        ...onRealProcesses,
        ...fewHeavyFiles,
        name: 'chaos',
        include: ['test/chaos/*.test.ts'],
        globalSetup: quickAgent,
        // Its length is the user's choice, and each of its waits has a limit of its own.
        testTimeout: 0,
      }),
      project({
        ...onRealProcesses,
        name: 'install',
        include: ['test/install/**/*.test.ts'],
        setupFiles: closeChromium,
        testTimeout: 900_000,
      }),
    ],
  },
});
