import { delimiter } from 'node:path';
import { importBuilt, prepare } from './prepare.js';

/** Agents inherit this environment, and must not find Reprise's own tools and package in it. */
function leaveNpm() {
  const { env } = process;
  process.chdir(env.INIT_CWD ?? '.');
  const folders = env.PATH.split(delimiter);
  // npm puts its folders first, and ends them with this one.
  env.PATH = folders
    .slice(folders.findIndex((folder) => folder.endsWith('node-gyp-bin')) + 1)
    .join(delimiter);
  const addedByNpm = /^(INIT_CWD$|npm_(?!config_)|npm_config_(local_|global_)?prefix$)/;
  for (const name of Object.keys(env)) if (addedByNpm.test(name)) delete env[name];
}

await prepare();
leaveNpm();
// In this same process, so that signals and the exit code need no passing on.
process.argv.splice(2, 0, 'up', '--quiet');
await importBuilt('apps/cli/src/main.js');
