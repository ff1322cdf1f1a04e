import { Option, type Command } from 'commander';
import { mergeMethod, STAGE_WORDS, type FollowedPullRequest, type MergeMethod } from '#events';
import { describeChecks, describeFeedback } from '../run/pull-request-news.js';
import type { Api } from '../running/api.js';
import { columns, plainLine, printJson } from '../terminal/terminal.js';
import { WrongUse } from '../terminal/wrong-use.js';
import { reachWorkspace, workspaceCommand, type WorkspaceOptions } from '../workspaces/workspace-command.js';
import { ExplainedError } from '#platform';
import { confirmLoss } from '../workspaces/work-in.js';

/** The numbers in the list, with commas between them, or true for all that is open. */
type Choice = string | true;

interface Options extends WorkspaceOptions {
  act?: boolean;
  fix?: Choice;
  dismiss?: Choice;
  merge?: MergeMethod | true;
  head?: string;
}

function chosenIn({ feedback }: FollowedPullRequest, flag: string, choice: Choice) {
  if (choice === true) return {};
  const ids = choice.split(',').map((place) => {
    const id = feedback.find(({ number }) => number === Number(place))?.id;
    if (id === undefined)
      throw new WrongUse(
        `${flag}: the list has no number ${plainLine(place)}. Name the workspace before the flag.`,
      );
    return id;
  });
  return { ids };
}

async function act(
  api: Api,
  id: string,
  { fix, dismiss, merge, head }: Options,
): Promise<FollowedPullRequest> {
  const seen = await api.call('GET /workspaces/:id/pull-request/status', { id });
  if (fix)
    return api.call('POST /workspaces/:id/pull-request/fix', { id, body: chosenIn(seen, '--fix', fix) });
  if (dismiss)
    return api.call('POST /workspaces/:id/pull-request/dismiss', {
      id,
      body: chosenIn(seen, '--dismiss', dismiss),
    });
  if (merge) {
    if (seen.head === null)
      throw new WrongUse('The forge has yet to show this pull request. `reprise pr` looks at it.');
    const commit = seen.head.slice(0, 7);
    if (head !== undefined && !seen.head.startsWith(head))
      throw new ExplainedError(`Its head is now ${commit}. Nothing was merged.`);
    await confirmLoss(plainLine(`${seen.url} is at ${commit}.`), 'Merge that commit?', {
      yes: head !== undefined,
    });
    const method = merge === true ? undefined : merge;
    await api.call('POST /workspaces/:id/pull-request/merge', { id, body: { head: seen.head, method } });
  }
  return api.call('POST /workspaces/:id/pull-request/refresh', { id });
}

async function pr(name: string | undefined, options: Options): Promise<void> {
  const { api, workspace: found } = await reachWorkspace(name, options);
  const { id } = found;
  if (options.act !== undefined) {
    const changed = await api.call('PATCH /workspaces/:id/pull-request', { id, body: { act: options.act } });
    if (!changed.pullRequest)
      return options.json
        ? printJson(null)
        : console.log(`Acting is ${options.act ? 'on' : 'off'}. There is no pull request yet.`);
  }
  const pullRequest = await act(api, id, options);
  if (options.json) return printJson(pullRequest);
  const { stage, status, actsOnPullRequest } = await api.call('GET /workspaces/:id', { id });
  const { url, title, head, base, problem, otherWork, feedback } = pullRequest;
  const rows: [string, (string | null)[]][] = [
    ['Pull request', [title, url]],
    ['State', [stage ? STAGE_WORDS[stage] : pullRequest.state, head && `${head.slice(0, 7)} into ${base}`]],
    ['Problem', [problem?.detail ?? null]],
    ['Checks', describeChecks(pullRequest)],
    ['Feedback', feedback.flatMap(describeFeedback)],
    ['Acting', [actsOnPullRequest ? 'on' : 'off']],
    ['Workspace', [status === 'archived' ? status : otherWork && `Not archived. ${otherWork}`]],
    [
      'Next',
      [
        feedback.some((each) => each.status === 'open')
          ? '--fix hands it to the agent. A stranger’s comment needs its number: --fix N,N'
          : null,
      ],
    ],
  ];
  const texts = rows.map(([label, lines]): [string, string] => [
    label,
    lines.flatMap((line) => (line ? plainLine(line) : [])).join('\n'),
  ]);
  console.log(columns(texts.filter(([, text]) => text)));
}

export function addPr(program: Command): void {
  workspaceCommand(program, 'pr')
    .description('show a workspace’s pull request, with its checks and its open feedback')
    .option('--act', 'from now on, work on failed checks, comments and conflicts automatically')
    .option('--no-act', 'stop doing that')
    .addOption(
      new Option('--fix [numbers]', 'hand the open feedback to the agent').conflicts(['dismiss', 'merge']),
    )
    .addOption(new Option('--dismiss [numbers]', 'set it aside').conflicts('merge'))
    .addOption(new Option('--merge [method]', 'merge it on the forge').choices(mergeMethod.options))
    .option('--head <commit>', 'merge only if this is its head, and do not ask')
    .option('--json', 'print the pull request as JSON')
    .action(pr);
}
