// Preloaded into the processes of end-to-end tests. Most live for seconds, and would spend half of that compiling.
const { existsSync, readFileSync, renameSync, writeFileSync } = require('node:fs');
const Module = require('node:module');
const path = require('node:path');
const { setFlagsFromString } = require('node:v8');
const { Script } = require('node:vm');

const DIST = path.join(__dirname, '../../dist');
const BUNDLES = path.join(DIST, 'chunks');
const WARM_AFTER_MS = 15_000;

/** The process ends before optimised code has paid for itself. */
function skipOptimising() {
  // Node's own modules come compiled, but only for the default flags, so they are loaded first.
  for (const name of ['child_process', 'crypto', 'fs/promises', 'stream/web', 'timers/promises'])
    require(name);
  setFlagsFromString('--no-opt --no-wasm-tier-up --no-wasm-dynamic-tiering --semi-space-growth-factor=16');
}

/** Stands in for `NODE_COMPILE_CACHE`, which Node 20 lacks. */
function shareCompiledBundles(folder) {
  const unsaved = new Map();
  // V8 saves only the functions that have run, and these differ by command.
  const command = encodeURIComponent(process.argv[2] ?? '');
  const compile = Module.prototype._compile;

  Module.prototype._compile = function (source, filename, ...rest) {
    if (path.dirname(filename) !== BUNDLES) return compile.call(this, source, filename, ...rest);
    const file = path.join(folder, `${command}-${path.basename(filename)}`);
    const cachedData = existsSync(file) ? readFileSync(file) : undefined;
    const script = new Script(Module.wrap(source.replace(/^#!/, '//')), { filename, cachedData });
    if (!cachedData) unsaved.set(file, script);
    const run = script.runInThisContext();
    return run.call(this.exports, this.exports, Module.createRequire(filename), this, filename, BUNDLES);
  };

  function save() {
    for (const [file, script] of unsaved) {
      writeFileSync(`${file}.${process.pid}`, script.createCachedData());
      renameSync(`${file}.${process.pid}`, file);
    }
    unsaved.clear();
  }
  setTimeout(save, WARM_AFTER_MS).unref();
  process.on('exit', (code) => code === 0 && save());
}

if (process.argv[1]?.startsWith(DIST)) {
  skipOptimising();
  shareCompiledBundles(process.env.TEST_CODE_CACHE);
}
