export const resumeRefusals = {
  session_stopping: [409, 'The session is still stopping. Wait until it has stopped.'],
  session_approval_pending: [409, 'The agent is waiting for an approval. Answer that first.'],
  session_running: [409, 'The session is already working. Wait for it, or stop it.'],
  session_queue_pending: [409, 'The session has a turn waiting to start. Wait for it, or stop it.'],
  session_subagents_running: [409, 'Its sub-agents are still working. Wait for them, or stop the session.'],
  session_empty: [409, 'There is nothing to continue yet. Send a message.'],
  session_start_repeat: [409, 'The agent failed to start twice. Fix the cause, then send a message.'],
  resume_all_running: [409, 'A resume is already running. Follow that one.'],
  resume_run_not_found: [404, 'No resume run has this id.'],
  turn_not_failed: [409, 'The session has moved on, so there is nothing to resume.'],
  resume_cancelled: [409, 'The resume was cancelled before this session started.'],
} as const;
