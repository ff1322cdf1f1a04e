import { CHROME_PATH, findChromium } from './chromium.js';
import { importBuilt, prepare, run } from './prepare.js';

await prepare();

const { ExplainedError, findProgram, readSettings } = await importBuilt('libs/platform/src/index.js');
const { ensureInstalled } = await importBuilt('apps/cli/src/setup/install-packages.js');
const { git, sandboxRequirements, serverRequirements } = await importBuilt(
  'apps/cli/src/setup/requirements.js',
);

const gitLfs = { name: 'git-lfs', find: () => findProgram('git-lfs'), apt: 'git-lfs', brew: 'git-lfs' };
const curl = { name: 'curl', find: () => findProgram('curl'), apt: 'curl', brew: 'curl' };
const chromium = {
  name: 'Chrome or Chromium',
  find: () => findChromium(findProgram),
  apt: 'chromium-headless-shell',
  // Homebrew has disabled its cask of Chromium.
  brew: 'google-chrome',
  dnf: 'chromium',
  pacman: 'chromium',
  elsewhere: 'get Chrome from https://www.google.com/chrome/',
  alternative: 'CHROME_PATH',
};

if (CHROME_PATH && !chromium.find()) {
  console.error(`CHROME_PATH is ${CHROME_PATH}, which is not a program. Correct it, or unset it.`);
  process.exit(1);
}

// The tests make homes of their own, so the user's home and servers have no say.
const settings = readSettings({
  REPRISE_HOME: '/nonexistent',
  REPRISE_SERVER_PATH: process.env.REPRISE_SERVER_PATH,
});

try {
  await ensureInstalled([
    ...serverRequirements(settings),
    ...sandboxRequirements(),
    git,
    gitLfs,
    curl,
    chromium,
  ]);
} catch (error) {
  console.error(error instanceof ExplainedError ? error.message : error);
  process.exit(1);
}

await run(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', ...process.argv.slice(2)], 'inherit');
