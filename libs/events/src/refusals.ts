import { LIMITS } from './limits.js';

/** Every refusal: its HTTP status, and a sentence that says what to do. */
export const REFUSALS = {
  invalid_request: [400, 'The request is not valid.'],
  unknown_type: [400, 'No such request type.'],
  wrong_subject: [400, 'The request was published on the subject of another type.'],
  unauthorized: [401, 'Send a valid token, or run `reprise open` for a sign-in link.'],
  sign_in_link_spent: [401, 'This sign-in link is used or too old. Run `reprise open` for a new one.'],
  host_not_allowed: [403, 'This Host is not allowed. Add it to allowedHosts in config.json.'],
  origin_not_allowed: [403, 'Requests from other sites are refused. Open Reprise at its own address.'],
  not_found: [404, 'No such route.'],
  owner_only: [403, 'This token may not do that. Ask the owner.'],
  token_name_taken: [409, 'A token already has this name. Revoke it, or choose another.'],
  token_not_found: [404, 'No token has this name. Check it against the list of tokens.'],
  trace_not_found: [404, 'No event, turn, session or task has this position or id.'],
  parked_not_found: [404, 'No parked request has this id.'],
  request_not_found: [404, 'No request with this id has been decided yet.'],
  too_large: [
    413,
    `The body is larger than ${LIMITS.bodyBytes / 1024} KB, or an image larger than ${LIMITS.imageBytes / 2 ** 20} MB. Send less.`,
  ],
  idempotency_conflict: [409, 'This key was already used for another request. Use a new key.'],
  internal_error: [500, 'Reprise could not handle this request. Its log has the cause.'],
  unavailable: [503, 'Reprise is not ready, and nothing happened. Try again shortly.'],
  request_pending: [504, 'The request is sent but not yet decided. Repeat it with the same key.'],

  host_not_found: [404, 'No session-worker has run under this host name. Start one, or pick another host.'],
  host_offline: [409, 'The host does not answer. Start its session-worker, then try again.'],
  host_taken: [409, 'This host name belongs to another home. Set REPRISE_HOST to a name of its own.'],
  host_superseded: [409, 'A newer session-worker has taken over this host.'],

  workspace_not_found: [404, 'No workspace has this id. Check it against the list of workspaces.'],
  workspace_archived: [409, 'The workspace is archived. Unarchive it first.'],
  workspace_not_failed: [409, 'Only a workspace whose setup failed can be retried.'],
  workspace_not_ready: [409, 'The workspace is not set up yet. Wait for its setup, or retry it.'],
  workspace_busy: [409, 'Something is working in this folder. Wait for it, or stop it.'],
  workspace_purged: [409, 'The workspace’s files are purged, or about to be. Restore it first.'],
  workspace_not_purged: [409, 'Only a purged workspace can be restored.'],
  workspace_deleting: [409, 'The workspace is being deleted.'],
  confirm_mismatch: [409, 'That is not the exact name. Nothing was deleted.'],
  unsaved_files: [409, 'These files cannot be saved, and would be lost. Move them, or confirm with force.'],
  not_a_worktree: [
    409,
    'This workspace works in your folder itself, so it has no worktree or branch of its own.',
  ],
  not_a_repository: [409, 'The folder is not a git repository. Run `git init` there.'],
  folder_missing: [
    409,
    'The workspace’s folder is gone. Purge and restore the workspace to bring back its last checkpoint.',
  ],
  operation_not_found: [404, 'This workspace has no such operation.'],
  operation_running: [409, 'Another git operation is under way in this workspace. Wait for it.'],
  operation_cut: [409, 'It was cut short. Look at the files and the branch, then try again.'],
  git_failed: [409, 'Git refused. Mend the cause that it names, then try again.'],
  branch_not_checked_out: [409, 'The folder is not on its branch. Check the branch out again.'],
  nothing_to_commit: [409, 'Nothing has changed since the last commit.'],
  nothing_to_merge: [409, 'The base branch already has every commit of this one.'],
  uncommitted_changes: [409, 'The workspace has uncommitted changes. Commit them first.'],
  checkout_dirty: [409, 'Your checkout has uncommitted changes. Commit or stash them first.'],
  base_missing: [
    409,
    'The workspace has no base branch: it began on a detached HEAD, or the branch is gone. Merge by hand.',
  ],
  base_not_checked_out: [409, 'Your checkout is not on the base branch. Switch to it first.'],
  ignored_files_in_the_way: [409, 'The merge would overwrite these ignored files. Move them first.'],
  folder_in_use: [409, 'Another workspace works in this worktree. Delete that one first.'],
  merge_conflict: [
    409,
    'The two branches conflict, so nothing was changed. Hand the conflict to the agent, or merge by hand.',
  ],
  remote_missing: [409, 'The repository has no remote. Add one with `git remote add origin URL`.'],
  forge_missing: [
    409,
    'Install `gh` for GitHub or `glab` for GitLab on the workspace’s host, and sign in with it.',
  ],
  forge_failed: [409, 'The pull request could not be opened or read.'],
  pull_request_not_found: [404, 'No pull request was opened from this workspace.'],
  checkpoint_not_found: [404, 'This workspace has no checkpoint of that turn.'],
  nothing_to_undo: [409, 'There is no rewind to undo.'],
  comment_not_found: [404, 'This workspace has no such comment. It may have been sent.'],
  no_comments: [409, 'There is no comment to send.'],
  too_many_comments: [409, 'The comments would no longer fit in one message. Send those that are there.'],
  upload_not_found: [404, 'This workspace has no such upload. Upload the image again.'],
  images_not_accepted: [409, 'This agent takes no images. Send the text alone, or choose another agent.'],

  session_not_found: [404, 'No session has this id. Check it against the list of sessions.'],
  session_managed: [
    409,
    'A side chat, or a session that the auto-loop drives, is not continued. Send a message or an instruction.',
  ],
  session_stopping: [409, 'The session is still stopping. Wait until it has stopped.'],
  session_approval_pending: [409, 'The agent is waiting for an approval. Answer that first.'],
  session_running: [409, 'The session is already working. Wait for it, or stop it.'],
  session_queue_pending: [409, 'The session has a turn waiting to start. Wait for it, or stop it.'],
  session_subagents_running: [409, 'Its sub-agents are still working. Wait for them, or stop the session.'],
  session_empty: [409, 'There is nothing to continue yet. Send a message.'],
  session_start_repeat: [409, 'The agent failed to start twice. Mend the cause, then send a message.'],

  queue_full: [409, `A session holds ${LIMITS.queuedMessages} queued messages at most. Remove one, or wait.`],
  message_not_found: [404, 'This session has no such message.'],
  message_started: [409, 'The message has already gone to the agent. Send a new one instead.'],
  turn_over: [409, 'The turn is over.'],

  approval_not_found: [404, 'This session has no such approval.'],
  approval_settled: [409, 'This approval was already answered, or its turn has ended.'],

  resume_all_running: [409, 'A resume is already running. Follow that one.'],
  resume_run_not_found: [404, 'No resume run has this id.'],
  turn_not_failed: [409, 'The session has moved on, so there is nothing to resume.'],
  resume_cancelled: [409, 'The resume was cancelled before this session started.'],

  plan_missing: [409, 'This session has no plan. Turn on Plan first, and send a request.'],
  plan_awaiting: [409, 'The plan awaits your approval. Choose Go, Go All or Cancel.'],
  plan_stale: [409, 'The plan has moved on since you saw it. Look at it again.'],
  plan_stage_running: [409, 'A stage of the plan is under way. Wait for it, or cancel the plan.'],
  plan_cancelled: [409, 'The plan was cancelled. Send a message to ask for a new one.'],
  plan_not_asked_for: [409, 'A plan can be proposed only in a turn that asks for one. Go on without it.'],

  review_return_pending: [409, 'Another review has yet to report back. Wait for it, or stop it.'],
  review_no_session: [409, 'The workspace has no session to report to. Review without a return.'],
  review_over: [409, 'The review has ended, so its verdict stands.'],
  review_no_findings: [409, 'This session submitted no findings. Add tasks by hand.'],
  not_the_reviewer: [409, 'Only the session that was asked to review can give the verdict.'],
  delegate_not_allowed: [
    409,
    'A sub-agent, a reviewer or a side chat cannot delegate. Do the work yourself.',
  ],
  delegate_needs_git: [409, 'A sub-agent needs a git repository with a commit. Do the work yourself.'],
  too_many_subagents: [
    409,
    `${LIMITS.subagents} sub-agents are already at work. End your turn, and wait for their reports.`,
  ],
  agent_unreachable: [409, 'The agent could not be started. Run `reprise doctor`.'],
  agent_not_found: [404, 'No host has an agent with this id. Check it against the list of agents.'],
  schedule_not_found: [404, 'This workspace has no such schedule. List them for their ids.'],
  host_read_failed: [409, 'The host could not read this.'],

  branch_ambiguous: [409, 'Several workspaces are on this branch. Name one by its workspaceId.'],
  task_not_found: [404, 'This workspace has no such task. List its tasks for their ids.'],
  task_key_taken: [409, 'Another task in this workspace has this key. Choose another.'],
  too_many_tasks: [409, `A workspace holds ${LIMITS.tasks} tasks at most. Delete some, or start another.`],
  task_protected: [409, 'An agent cannot delete, reword or unflag this task. Ask the owner.'],
  finalization_exists: [409, 'This workspace already has its finalization task. Use that one.'],
  finalization_blocked: [
    409,
    'Finalization comes last. Finish every other task, and settle the instructions, first.',
  ],
  verification_required: [
    409,
    'While the loop is on, a task is done only with a verification. Run checks and report them.',
  ],
  verification_failed: [
    409,
    'Every check in the verification must have passed. Fix what fails, then claim again.',
  ],
  check_run_not_found: [404, 'This workspace has no such check run.'],

  loop_empty: [409, 'There is nothing to work on. Give a goal, or add a task.'],
  loop_running: [409, 'The loop is on, with another goal. Send it an instruction, or stop it first.'],
  loop_not_enabled: [409, 'The loop is not on. Start it first.'],
  instruction_not_found: [404, 'This workspace has no such instruction.'],
  instruction_moved_on: [409, 'The instruction is no longer in a state that allows this. Look at it again.'],
  question_not_found: [404, 'This workspace has no such question.'],
  question_settled: [409, 'This question was already answered, or no longer matters.'],
  too_many_questions: [409, 'Twenty questions already await the owner. End your turn.'],
} as const satisfies Record<string, readonly [status: number, sentence: string]>;

export type RefusalCode = keyof typeof REFUSALS;

export const isRefusalCode = (code: string): code is RefusalCode => Object.hasOwn(REFUSALS, code);

/** Stored codes are plain strings, since they outlive the release that wrote them. */
export const sentenceOf = (code: string): string => (isRefusalCode(code) ? REFUSALS[code][1] : code);

/** A refusal, for code that has to throw it. `facts` go to the client beside the code. */
export class Refused extends Error {
  constructor(
    readonly code: RefusalCode | (string & {}),
    detail = sentenceOf(code),
    readonly facts: unknown = {},
  ) {
    super(detail);
  }
}
