import type { Settings } from '#platform';
import { findInstall } from '../running/find-install.js';
import { printJson } from '../terminal.js';
import { follow } from './follow.js';
import { formatNews, type Narrator } from './narrator.js';
import { describeOutcome } from './outcome.js';

/** As a shell reports Ctrl-C. Not 0, so that `reprise run && deploy` deploys nothing unfinished. */
const DETACHED = 130;

interface Watching {
  given: Settings;
  narrator: Narrator;
  json: boolean | undefined;
  /** Detaches. */
  signal: AbortSignal;
}

/** Prints a loop's progress and then its outcome, which also sets the exit code. */
export async function watchJob({ given, narrator, json, signal }: Watching): Promise<void> {
  const print = json ? console.error : console.log;
  const ended = await follow({
    connect: () => findInstall(given).api,
    narrator,
    show: (news, time) => print(formatNews(news, time)),
    signal,
  });
  if (!ended) {
    console.error(
      `\nDetached. The loop goes on. Follow it with \`reprise attach ${narrator.workspaceId}\`, or stop it at ${narrator.link}`,
    );
    process.exitCode = DETACHED;
    return;
  }
  const outcome = { url: narrator.link, ...ended };
  if (json) printJson(outcome);
  else print(`\n${describeOutcome(outcome)}`);
  if (ended.loop.state !== 'completed') process.exitCode = 1;
}
