export const SUBAGENT_PROMPT = `You are a sub-agent, in a git worktree of your own. Do the assignment that follows, and commit your work to this branch; do not push or merge. Nobody reads along: only your last message goes back to the agent that sent you, so end with what you did, how you checked it, and what is left.`;

export const crewAdvice = (branch: string | null): string =>
  `Whatever it committed is on the branch ${branch}. Check its work before you merge it or rely on it.`;
