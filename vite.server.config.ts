import { rmSync } from 'node:fs';
import { defineConfig } from 'vite';

const PROGRAMS = ['cli', 'demo-agent'];
const entryOf = (program: string) => `apps/${program}/src/main.js`;

const launcherOf = (program: string) => `#!/usr/bin/env node
import { createRequire } from 'node:module';
createRequire(import.meta.url)('../../../chunks/${program}.cjs');
`;

/** The app, library or package of a module, which names its chunk in a stack trace. */
const partOf = (id = '') =>
  /.*\/(?:dist\/apps|dist\/libs|node_modules)\/@?([\w.-]+)/.exec(id)?.[1] ?? 'shared';

/**
 * Replaces the two programs that `tsc` wrote with bundles, since Node takes longer to find three thousand
 * modules than to run them. Nothing is minified or renamed, so that stack traces stay readable.
 */
export default defineConfig({
  plugins: [
    {
      name: 'replace-programs',
      renderStart() {
        rmSync('dist/chunks', { recursive: true, force: true });
        // Without its record, the next `tsc` writes the programs again, so a bundle never hides a change.
        rmSync('dist/server.tsbuildinfo', { force: true });
      },
      generateBundle() {
        for (const program of PROGRAMS)
          this.emitFile({ type: 'asset', fileName: entryOf(program), source: launcherOf(program) });
      },
    },
  ],
  ssr: { noExternal: true },
  build: {
    ssr: true,
    emptyOutDir: false,
    ssrEmitAssets: true,
    license: { fileName: 'chunks/LICENSES.md' },
    rolldownOptions: {
      input: Object.fromEntries(PROGRAMS.map((program) => [program, `dist/${entryOf(program)}`])),
      // Nest names gRPC among its transports, and a tool of the tests happens to install it.
      external: [/^@grpc\//],
      // Lets a command take one thing from a library without loading the rest.
      treeshake: { moduleSideEffects: [{ test: /dist.libs./, sideEffects: false }] },
      // That pass gives up, with a warning, on a library that is imported both lazily and not.
      experimental: { chunkOptimization: { avoidRedundantChunkLoads: false } },
      output: {
        // Node 20 can keep the compiled code of CommonJS alone, and the tests start hundreds of processes.
        format: 'cjs',
        strict: true,
        keepNames: true,
        entryFileNames: 'chunks/[name].cjs',
        chunkFileNames: ({ moduleIds }) => `chunks/${partOf(moduleIds.at(-1))}-[hash].cjs`,
      },
    },
  },
});
