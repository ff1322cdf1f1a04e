export const REWOUND_PROMPT =
  'The owner has rewound the files in this folder since your last turn. Commits were left as they are. Do not rely on what you remember of the files: read them again.';
