export const rewindRefusals = {
  nothing_to_undo: [409, 'There is no rewind to undo.'],
} as const;
