import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

// Time-outs only end a test that is stuck. None of them measures speed.
const onRealProcesses = {
  testTimeout: 300_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 120_000, interval: 250 } },
};
const closeChromium = 'test/support/file-setup.ts';
const postgres = 'test/support/global-setup.ts';
const quickAgent = 'test/support/demo-agent-snapshot/global-setup.ts';

const manyLightFiles = {
  // Tests often wait for other processes, so it takes more workers than cores to fill them.
  maxWorkers: Math.min(2 * availableParallelism(), 12),
  // Loading the source again for each file would take minutes.
  isolate: false,
};

const fromSource = { resolve: { conditions: ['reprise-source'] } };

export default defineConfig({
  ...fromSource,
  ssr: fromSource,
  // Where the global set-ups run.
  environments: { __vitest__: fromSource },
  test: {
    maxWorkers: '100%',
    projects: [
      {
        extends: true,
        test: {
          ...manyLightFiles,
          name: 'unit',
          testTimeout: 120_000,
          include: ['{apps,libs}/**/*.test.ts'],
        },
      },
      {
        extends: true,
        test: {
          ...onRealProcesses,
          ...manyLightFiles,
          name: 'services',
          include: ['test/services/**/*.test.ts'],
          globalSetup: [postgres, quickAgent],
        },
      },
      {
        extends: true,
        test: {
          ...onRealProcesses,
          ...manyLightFiles,
          name: 'journeys',
          setupFiles: closeChromium,
          include: ['test/{journeys,releases}/**/*.test.ts'],
          globalSetup: postgres,
        },
      },
      {
        extends: true,
        test: {
          ...onRealProcesses,
          ...manyLightFiles,
          name: 'e2e',
          setupFiles: closeChromium,
          include: ['test/{processes,browser,cli,upgrade}/**/*.test.ts'],
          globalSetup: [postgres, quickAgent],
        },
      },
      {
        extends: true,
        test: {
          ...onRealProcesses,
          name: 'agents',
          include: ['test/agents/**/*.test.ts'],
          globalSetup: postgres,
        },
      },
      {
        extends: true,
        // Its length is the user's choice, and each of its waits has a limit of its own.
        test: { ...onRealProcesses, name: 'chaos', include: ['test/chaos/*.test.ts'], testTimeout: 0 },
      },
      {
        extends: true,
        test: {
          ...onRealProcesses,
          name: 'install',
          setupFiles: closeChromium,
          include: ['test/install/**/*.test.ts'],
          testTimeout: 900_000,
        },
      },
    ],
  },
});
