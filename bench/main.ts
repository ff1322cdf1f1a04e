import { availableParallelism, cpus, totalmem } from 'node:os';
import { Argument, program } from 'commander';
import { readSettings } from '#platform';
import { ensureInstalled } from '../apps/cli/src/setup/install-packages.js';
import { git, serverRequirements } from '../apps/cli/src/setup/requirements.js';
import { backlog } from './backlog.js';
import type { Benchmark, Figure } from './figure.js';
import { followUp } from './follow-up.js';
import { history, rebuild } from './history/history.js';
import { removeHomesWhenInterrupted } from './home.js';
import { idle } from './idle.js';
import { largeRepo } from './large-repository.js';
import { latency } from './latency.js';
import { loop } from './loop.js';
import { reports } from './reports.js';
import { resumeAll } from './resume-all.js';
import { sandbox } from './sandbox.js';
import { streaming } from './streaming.js';
import { throughput } from './throughput.js';

const BENCHMARKS: Record<string, Benchmark> = {
  throughput,
  latency,
  'follow-up': followUp,
  'resume-all': resumeAll,
  streaming,
  reports,
  sandbox,
  'large-repo': largeRepo,
  loop,
  backlog,
  rebuild,
  history,
  idle,
};

const cells = (...texts: string[]) => `| ${texts.join(' | ')} |`;

const rowOf = ({ measure, reprise, baseline = '', result, target, isMet }: Figure) =>
  cells(measure, reprise, baseline, result, target, isMet ? 'Met' : '**Missed**');

async function run(names: string[]): Promise<void> {
  const { REPRISE_SERVER_PATH } = process.env;
  await ensureInstalled([
    ...serverRequirements(readSettings({ REPRISE_HOME: '/nonexistent', REPRISE_SERVER_PATH })),
    git,
  ]);
  const gigabytes = Math.round(totalmem() / 2 ** 30);
  console.log(
    `${availableParallelism()} cores of ${cpus()[0]?.model}, ${gigabytes} GB, Node ${process.version}\n`,
  );
  console.log(cells('Measure', 'Reprise', 'Baseline', 'Result', 'Target', ''));
  console.log(cells(...Array<string>(6).fill('---')));
  for (const [name, benchmark] of Object.entries(BENCHMARKS))
    if (names.length === 0 || names.includes(name))
      for (const figure of await benchmark()) console.log(rowOf(figure));
}

removeHomesWhenInterrupted();

await program
  .name('npm run bench --')
  .description('Measures Reprise through its public API, each figure beside its baseline.')
  .addArgument(new Argument('[names...]', 'what to measure; all by default').choices(Object.keys(BENCHMARKS)))
  .action(run)
  .parseAsync();
