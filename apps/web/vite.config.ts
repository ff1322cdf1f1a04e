import react from '@vitejs/plugin-react';
import { defaultClientConditions, defineConfig } from 'vite';

export default defineConfig({
  plugins: [react()],
  resolve: { conditions: ['reprise-source', ...defaultClientConditions] },
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    // The content security policy allows no font from a data: URL.
    assetsInlineLimit: 0,
    rolldownOptions: {
      // Lets a constant be imported from the shapes without bringing every schema, and zod, along.
      treeshake: { moduleSideEffects: [{ test: /libs.events/, sideEffects: false }] },
      output: {
        codeSplitting: {
          groups: [
            { name: 'react', test: /node_modules.react(-dom)?[\\/]/ },
            // What every page needs compresses far better as one file than as the dozens that sharing would cut it into.
            { name: 'index', tags: ['$initial'] },
            // So do the icons that pages share.
            { name: 'parts', test: /icons-react/, minShareCount: 2 },
            // And what Home and the composer are made of, which is otherwise thirty small requests.
            { name: 'everyday', test: /(home|new-session)-page/ },
          ],
        },
      },
    },
  },
});
