export const subfolderPrompt = (subfolder: string): string =>
  `The owner opened this workspace on the folder ${JSON.stringify(subfolder)}, so the work is there unless they say otherwise. Your working directory is the root of the repository, where checks run too.`;
