export interface Report {
  heading: string;
  text: string;
}

/** What a reviewer or a sub-agent sent back, if the prompt carries that. */
export function reportIn(prompt: string): Report | undefined {
  const [, heading, text = ''] = /^([^\n]+)\n\n<report>\n(.*)\n<\/report>$/ms.exec(prompt) ?? [];
  return heading === undefined ? undefined : { heading, text };
}

export const asksForReview = (prompt: string): boolean =>
  /^You are reviewing another agent's work/m.test(prompt);
