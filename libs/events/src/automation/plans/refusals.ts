export const planRefusals = {
  plan_missing: [409, 'This session has no plan. Turn on Plan first, and send a request.'],
  plan_awaiting: [409, 'The plan awaits your approval. Choose Go, Go All or Cancel.'],
  plan_stale: [409, 'The plan has moved on since you saw it. Look at it again.'],
  plan_stage_running: [409, 'A stage of the plan is under way. Wait for it, or cancel the plan.'],
  plan_cancelled: [409, 'The plan was cancelled. Send a message to ask for a new one.'],
  plan_not_asked_for: [409, 'A plan can be proposed only in a turn that asks for one. Go on without it.'],
} as const;
