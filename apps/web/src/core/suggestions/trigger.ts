/** A command or a file that is being named: what is typed of it, and where its `/` or `@` stands. */
export interface Trigger {
  kind: 'command' | 'file';
  typed: string;
  start: number;
}

/** Agents take a command only at the start of a message. After `@"`, a path may hold spaces. */
export function triggerOf(beforeCaret: string): Trigger | null {
  if (/^\/\S*$/.test(beforeCaret)) return { kind: 'command', typed: beforeCaret.slice(1), start: 0 };
  const file = /(?<!\S)@(?:"([^"\n]{0,200})|([^\s"]{0,200}))$/.exec(beforeCaret);
  return file && { kind: 'file', typed: file[1] ?? file[2] ?? '', start: file.index };
}

/** A path is quoted where its end would otherwise be in doubt. */
export const mentionOf = (path: string): string => `@${/[\s"'\\]/.test(path) ? JSON.stringify(path) : path}`;
