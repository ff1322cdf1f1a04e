import { defineConfig } from 'vitest/config';

const fromSource = { resolve: { conditions: ['reprise-source'] } };

// The recorder runs under Vitest because it drives a release with the tests' own harness.
export default defineConfig({
  ...fromSource,
  ssr: fromSource,
  environments: { __vitest__: fromSource },
  test: {
    include: ['test/releases/recorder/*.record.ts'],
    globalSetup: 'test/support/global-setup.ts',
    testTimeout: 900_000,
    hookTimeout: 120_000,
    maxWorkers: 1,
  },
});
