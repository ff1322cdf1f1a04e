export interface Line {
  text: string;
  /** Said by the reply itself: not code, and not a quotation. */
  isOwn: boolean;
}

export function linesOf(reply: string): Line[] {
  let fence: string | undefined;
  return reply.split(/\r\n|[\r\n]/).map((text) => {
    const start = text.trimStart();
    const marks = /^(`{3,}|~{3,})/.exec(start)?.[0];
    const isCode = fence !== undefined || marks !== undefined;
    if (fence === undefined) fence = marks;
    else if (marks?.startsWith(fence) && start.trimEnd() === marks) fence = undefined;
    return { text, isOwn: !isCode && !start.startsWith('>') };
  });
}

/** A loop, since a regular expression anchored at the end takes quadratic time on a long run. */
export function trimEndOf(text: string, characters: string): string {
  let end = text.length;
  while (end > 0 && characters.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}
