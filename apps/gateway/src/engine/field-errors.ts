import type { z } from 'zod';
import { counted, describeIssues, Refused, type Problem } from '#events';

type Issue = z.core.$ZodIssue;

const UNITS: Partial<Record<string, string>> = { string: 'character', array: 'item' };

function amountOf(origin: string, bound: number | bigint): string {
  const unit = UNITS[origin];
  return unit ? counted(Number(bound), unit) : bound.toLocaleString('en');
}

/** Undefined where the schema has words of its own. */
function plainWordsFor(issue: Issue): string | undefined {
  if (!/^(Too|Invalid|Unrecognized) /.test(issue.message)) return undefined;
  switch (issue.code) {
    case 'too_small':
      if (UNITS[issue.origin] && issue.minimum === 1) return 'Must not be empty.';
      return `Must be ${issue.inclusive ? 'at least' : 'more than'} ${amountOf(issue.origin, issue.minimum)}.`;
    case 'too_big':
      return `Must be ${issue.inclusive ? 'at most' : 'less than'} ${amountOf(issue.origin, issue.maximum)}.`;
    case 'invalid_type':
      if (issue.expected === 'int') return 'Must be a whole number.';
      return issue.expected === 'number' ? 'Must be a number.' : 'Is missing, or of the wrong type.';
    case 'invalid_value':
      return `Must be one of: ${issue.values.join(', ')}.`;
    default:
      return 'Is not valid.';
  }
}

const sentence = (words: string) =>
  words.replace(/^[a-z]/, (first) => first.toUpperCase()).replace(/\w$/, '$&.');

/** Every schema of a route is zod's, although Nest knows only the standard's part of an issue. */
export function refusalOfIssues(issues: Parameters<typeof describeIssues>[0]): Refused {
  const fields = (issues as Issue[]).slice(0, 20).map((issue) => ({
    path: issue.path.join('.').slice(0, 200),
    message: plainWordsFor(issue) ?? sentence(issue.message.slice(0, 300)),
  }));
  return new Refused('invalid_request', describeIssues(issues), { fields });
}

/** A rule names the field that it refuses at the start of its sentence. */
export function fieldsNamedBy({ code, message }: Refused): Problem['fields'] {
  const [, path, words] = (code === 'invalid_request' && /^([a-z][\w.]*): (.+)$/s.exec(message)) || [];
  return path && words ? [{ path, message: sentence(words) }] : undefined;
}
