export const loopRefusals = {
  loop_empty: [409, 'There is nothing to work on. Give a goal, or add a task.'],
  loop_running: [409, 'The loop is on, with another goal. Send it an instruction, or stop it first.'],
  loop_not_enabled: [409, 'The loop is not on. Start it first.'],
} as const;
