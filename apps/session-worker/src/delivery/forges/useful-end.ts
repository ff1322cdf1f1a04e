import { stripVTControlCharacters } from 'node:util';
import { keepTail, LIMITS } from '#events';

/** GitLab's runner may add the stream's number. */
const TIMESTAMP = /^\uFEFF?\d{4}-\d\d-\d\dT[\d:.]+Z (?:\d\d[OE][ +])?/gm;
const GITHUB_ERROR = /^##\[error\].*/gm;
/** What GitLab's runner does once the job's script has ended. */
const GITLAB_AFTERWARDS = /section_start:\d+:(?:after_script|\w+_on_failure|cleanup_file_variables)\b/;
const GITLAB_ERROR = /ERROR: Job failed.*/;
const MARKERS = /section_(?:start|end):\d+:\S+?\r|^##\[(?:end)?group\]/gm;

function upToFailure(log: string): string {
  const error = [...log.matchAll(GITHUB_ERROR)].at(-1);
  if (error) return log.slice(0, error.index + error[0].length);
  const afterwards = log.search(GITLAB_AFTERWARDS);
  return afterwards < 0
    ? log
    : `${log.slice(0, afterwards)}\n${GITLAB_ERROR.exec(log.slice(afterwards))?.[0] ?? ''}`;
}

/** The end of a CI log up to its failure, without the clean-up after it, and as a terminal would show it. */
export function usefulEnd(log: string): string {
  const lines = upToFailure(stripVTControlCharacters(log).replace(TIMESTAMP, ''))
    .replace(MARKERS, '')
    .split(/\r*\n/);
  // A progress bar redraws its line.
  const shown = lines.map((line) => line.slice(line.lastIndexOf('\r') + 1));
  return keepTail(shown.join('\n').trim(), LIMITS.checkLog);
}
