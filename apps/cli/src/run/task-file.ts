import { readFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { roleOf } from '#domain';
import { describeIssues, LIMITS, newTask, readTaskText, type ListedTask } from '#events';
import { messageOf } from '#platform';
import { WrongUse } from '../terminal/wrong-use.js';

/** What bytes that are not text decode to, and the start of a word processor's markup. */
const NOT_TEXT = /\uFFFD|[^\P{Cc}\t\n\f\r]|^\{\\rtf/u;

export interface TaskFile {
  text: string;
  /** The lines that are part of no task. */
  prose: number[];
}

function problemWith(text: string, tasks: ListedTask[]): string | undefined {
  const unreadable = text.search(NOT_TEXT);
  if (unreadable >= 0)
    return `line ${text.slice(0, unreadable).split(/\r\n?|\n/).length} has bytes that are not text. Save the file as plain text in UTF-8.`;
  if (Buffer.byteLength(JSON.stringify({ text })) > LIMITS.bodyBytes)
    return `it is too large. A list may have ${LIMITS.bodyBytes / 1024} KB.`;
  if (tasks.length === 0) return 'it holds no open task.';
  if (tasks.length > LIMITS.tasks)
    return `it holds ${tasks.length} tasks, and a workspace at most ${LIMITS.tasks}.`;
  for (const { line, ...task } of tasks) {
    const { error } = newTask.safeParse(task);
    if (error) return `line ${line}: ${describeIssues(error.issues)}`;
  }
  const [, secondFinal] = tasks.filter((task) => roleOf(task) === 'finalization');
  return secondFinal && `line ${secondFinal.line} is a second [FINAL] task. A job has one.`;
}

function readText(file: string): string {
  try {
    return stripVTControlCharacters(legacyHookDecode(readFileSync(file)));
  } catch (error) {
    throw new WrongUse(`--tasks ${file}: ${messageOf(error)}`);
  }
}

/** Refuses a list that Reprise would refuse, so that no workspace is made for it. */
export function readTaskFile(file: string): TaskFile {
  const text = readText(file);
  const { tasks, prose } = readTaskText(text);
  const problem = problemWith(text, tasks);
  if (problem) throw new WrongUse(`--tasks ${file}: ${problem}`);
  return { text, prose };
}
