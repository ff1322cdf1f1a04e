export const instructionRefusals = {
  instruction_not_found: [404, 'This workspace has no such instruction.'],
  instruction_moved_on: [409, 'The instruction is no longer in a state that allows this. Look at it again.'],
} as const;
