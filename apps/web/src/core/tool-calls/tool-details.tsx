import type { ToolAction } from '#events';
import { Output } from '../../engine/controls/output';
import { Diff } from './diff';
import { useShortPath } from './folder';

/** What a tool works on: its changes if it makes any, else its command or arguments, and its files. */
export function ToolDetails({ action: { diffs, input, paths } }: { action: ToolAction }) {
  const short = useShortPath();
  if (diffs.length > 0) return diffs.map((diff, index) => <Diff key={index} diff={diff} />);
  const text = [input, ...paths.filter((path) => !input.includes(path)).map(short)]
    .filter(Boolean)
    .join('\n');
  return text && <Output text={text} />;
}
