export const rewindRefusals = {
  nothing_to_undo: [409, 'There is no rewind to undo.'],
  later_work: [
    409,
    'These files have changed since, and that work would be taken back too. Confirm to go on.',
  ],
} as const;
